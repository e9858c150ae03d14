"""A lesson's prose as HTML, section by section."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markupsafe import Markup

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.markup.anchors import Anchors
from grader.markup.document import Passage, rendered
from grader.publishing.prose_html import inner_html, outer_html
from grader.publishing.sanitiser import Relink, sanitised


@dataclass(frozen=True)
class Part:
    kind: str
    """That of its `Section`, or "footnotes"."""
    anchor: str
    heading: Markup
    body: Markup


def render_brief(lesson: Lesson, relink: Relink) -> list[Part]:
    """Every section that a learner may read before solving, and then their footnotes."""
    document = rendered(lesson.prose)
    anchors = Anchors()
    anchors.taken |= document.anchors
    parts = []
    for passage in document.brief:
        named, body, heading = passage.heading, passage.body, Markup()
        if named is not None:
            # Its anchor goes to the section around it.
            bare = _copy(named, list(named), named.text)
            bare.attrib.pop("id", None)
            heading = sanitised(outer_html(bare), relink)
        elif passage.kind == "story" and _opens_with_title(body, lesson.title):
            # The page shows the title already.
            named, body = body[0], _copy(body, body[1:], body[0].tail)
        html = sanitised(inner_html(body), relink)
        if heading or html:
            anchor = named.get("id") if named is not None else None
            parts.append(Part(passage.kind, anchor or anchors.take(passage.kind), heading, html))
    return parts


class Renderer:
    """Turns pieces of one lesson's Markdown into sanitised HTML."""

    def __init__(self, prose: Prose, relink: Relink) -> None:
        self._prose = prose
        self._relink = relink

    def render(self, text: str) -> Markup:
        """`text` is the prose's Debrief, its story, or any other Markdown."""
        if text == self._prose.debrief:
            # As a part of the whole, so that none of its anchors clashes with the page's.
            pieces = [_html(each, with_heading=False) for each in rendered(self._prose).debrief]
        else:
            pieces = [_html(each, with_heading=True) for each in self._passages(text)]
        return sanitised("\n".join(pieces), self._relink)

    def _passages(self, text: str) -> list[Passage]:
        definitions = self._prose.layout.definitions
        if text == self._prose.story and not definitions:
            return rendered(self._prose).brief[:1]
        # A link's `[name]: address` line may stand in another section.
        links = "".join(f"{each.text}\n\n" for each in definitions.values() if each.kind == "link")
        document = rendered(Prose(links + text))
        return [*document.brief, *document.debrief]


def _html(passage: Passage, with_heading: bool) -> str:
    body = inner_html(passage.body)
    if passage.kind == "footnotes":
        return f'<div class="footnotes">{body}</div>'
    if passage.heading is not None and with_heading:
        return f"{outer_html(passage.heading)}\n{body}"
    return body


def _opens_with_title(body: Element, title: str) -> bool:
    if not len(body) or body[0].tag != "h1" or (body.text or "").strip():
        return False
    return "".join(body[0].itertext()).strip() == title.replace("`", "").strip()


def _copy(element: Element, children: list[Element], text: str | None) -> Element:
    copy = Element(element.tag, element.attrib)
    copy.text = text
    copy.extend(children)
    return copy
