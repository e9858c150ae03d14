"""A lesson's prose as HTML, section by section."""

import re
import secrets
from dataclasses import dataclass, replace

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markupsafe import Markup

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Anchors, CodeBlock, Prose
from grader.core.text.charsets import split_lines
from grader.core.text.language import tr
from grader.publishing.code_html import highlighted
from grader.publishing.list_indents import reindent_lists
from grader.publishing.sanitiser import Relink, sanitised


@dataclass(frozen=True)
class Part:
    kind: str
    """That of its `Section`."""
    anchor: str
    heading: Markup
    body: Markup


def render_brief(lesson: Lesson, relink: Relink) -> list[Part]:
    """Every section that a learner may read before solving."""
    renderer = Renderer(lesson.prose, relink)
    parts = []
    anchors = Anchors()
    for section in lesson.prose.sections:
        if section.kind == "debrief":
            continue
        body = section.body
        if section.kind == "story":
            # The page shows the title already.
            body = re.sub(rf"\A\s*# +{re.escape(lesson.title)} *$", "", body, flags=re.M)
        if section.heading or body.strip():
            heading = renderer.render(f"## {section.heading}") if section.heading else Markup()
            anchor = anchors.take(heading.striptags()) if heading else ""
            html = _with_anchors(renderer.render(body), anchors)
            parts.append(Part(section.kind, anchor, heading, html))
    # A section with no words in its heading is named last, so that it takes no other's anchor.
    return [replace(part, anchor=part.anchor or anchors.take(part.kind)) for part in parts]


def _with_anchors(html: Markup, anchors: Anchors) -> Markup:
    def named(heading: re.Match[str]) -> str:
        anchor = anchors.take(Markup(heading[2]).striptags())
        return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>' if anchor else heading[0]

    return Markup(re.sub(r"<(h[2-6])>([^<]*(?:<[^>]*>[^<]*)*?)</\1>", named, str(html)))


class Renderer:
    """Turns pieces of one lesson's Markdown into sanitised HTML."""

    def __init__(self, prose: Prose, relink: Relink) -> None:
        self._relink = relink
        self._markdown = Markdown(
            extensions=[TableExtension(use_align_attribute=True), "sane_lists"]
        )
        # A link's `[name]: address` line may stand in another section.
        self._markdown.parser.parseDocument(prose.text.split("\n"))
        self._references = dict(self._markdown.references)

    def render(self, text: str) -> Markup:
        # Core finds the fences, so the site and `verify` agree on what is code, even in a list.
        token = f"block{secrets.token_hex(8)}n"
        lines = split_lines(text)
        blocks = list(Prose(text).code_blocks())
        for index, block in reversed(list(enumerate(blocks))):
            fence = lines[block.first - 1]
            indent = fence.removesuffix(fence.lstrip())
            lines[block.first - 1 : block.last] = [f"\n{indent}{token}{index}n\n\n"]

        self._markdown.reset().references.update(self._references)
        html = self._markdown.convert(reindent_lists("".join(lines)))
        html = re.sub(
            rf"<p>{token}(\d+)n</p>|{token}(\d+)n",
            lambda found: _figure(blocks[int(found[1] or found[2])]),
            html,
        )
        # The title is the page's only first-level heading.
        return sanitised(re.sub(r"<(/?)h1>", r"<\1h2>", html), self._relink)


def _figure(block: CodeBlock) -> str:
    if block.language == "output":
        output = Markup(
            '<figure class="output"><figcaption>{}</figcaption><pre><samp>{}</samp></pre></figure>'
        )
        return str(output.format(tr("Output"), block.code))
    snippet = Markup('<figure class="snippet"><pre><code>{}</code></pre></figure>')
    return str(snippet.format(highlighted(block.code, block.language)))
