"""A lesson's prose, rendered once: its trees, anchors, links and flaws."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.core.checks.values import shorten
from grader.core.errors import Problem
from grader.core.lessons.layout import Layout, Stretch
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.core.text.language import later
from grader.markup.addresses import is_linkable, scheme_of
from grader.markup.allowed import HEADINGS
from grader.markup.anchors import Anchors, anchor_text
from grader.markup.converter import Piece, convert, line_of
from grader.markup.flaws import Flaw
from grader.markup.footnotes import list_footnotes
from grader.markup.slips import slips


@dataclass(frozen=True)
class Passage:
    """A section. Its trees are shared by all who ask, and must not be changed."""

    kind: str
    """That of its `Section`, or "footnotes"."""
    heading: Element | None
    body: Element


@dataclass(frozen=True)
class Link:
    """Or an image."""

    address: str
    line: int
    in_debrief: bool


class Document:
    def __init__(self, layout: Layout) -> None:
        self.flaws = list(slips(layout))
        self.links: list[Link] = []
        self.lost_links: list[Link] = []
        """Those that were left out with the HTML that held them."""
        self.anchors: set[str] = set()
        """What a link within the text may name."""
        self._layout = layout
        notes = [block for block in layout.definitions.values() if block.kind == "footnote"]
        groups = [*(each.blocks for each in layout.stretches), *(each.children for each in notes)]
        pieces = iter(convert(layout, groups))
        self._sections = {stretch: next(pieces) for stretch in layout.stretches}
        self._notes = {note.mark: next(pieces) for note in notes}
        self._unused = dict(zip(self._notes, notes, strict=True))
        self._name_headings()
        self.brief = self._passages(in_debrief=False)
        """All that a learner may read before solving, with its footnotes last."""
        self.debrief = self._passages(in_debrief=True)
        for label, note in self._unused.items():
            cause = later("The footnote [{label}] is never used, and is left out.")
            remedy = later("Put [{label}] where it belongs in the text, or remove it.")
            self.flaws.append(Flaw(note.first, cause, remedy, {"label": label}))

    def _name_headings(self) -> None:
        pieces = (*self._sections.values(), *self._notes.values())
        anchors = Anchors()
        for element in (each for piece in pieces for each in piece.tree.iter()):
            if element.tag in HEADINGS and (anchor := anchors.take(anchor_text(element))):
                element.set("id", anchor)
            if "id" in element.attrib:
                self.anchors.add(element.attrib["id"])

    def _passages(self, in_debrief: bool) -> list[Passage]:
        own = {s: p for s, p in self._sections.items() if (s.kind == "debrief") == in_debrief}
        for piece in own.values():
            self._review(piece, in_debrief)
        notes = {label: piece.tree for label, piece in self._notes.items()}
        prefix = "debrief-note" if in_debrief else "note"
        listed, labels = list_footnotes((piece.tree for piece in own.values()), notes, prefix)
        passages = [_passage(stretch, piece.tree) for stretch, piece in own.items()]
        if labels:
            holder = Element("div")
            holder.append(listed)
            used = [self._notes[label] for label in labels]
            flaws = [flaw for piece in used for flaw in piece.flaws]
            lost = [address for piece in used for address in piece.lost_addresses]
            self._review(Piece(holder, flaws, lost), in_debrief)
            self._unused = {k: note for k, note in self._unused.items() if k not in labels}
            passages.append(Passage("footnotes", None, holder))
        return passages

    def _review(self, piece: Piece, in_debrief: bool) -> None:
        """Note the links, and take out those that a page must not follow or load."""
        self.flaws += piece.flaws
        self.lost_links += [Link(address, 0, in_debrief) for address in piece.lost_addresses]
        for element, start, is_linked in list(_addressed(piece.tree, 1, False)):
            address = element.attrib.pop("data-address").strip()
            line = self._line_of(address, start)
            values = {"link": shorten(address, 80)}
            if element.tag == "img" and scheme_of(address):
                cause = later("The image {link} is not shown: nothing is loaded from elsewhere.")
                remedy = later("Save it beside lesson.md, and name that file.")
                self.flaws.append(Flaw(line, cause, remedy, values))
                _put_words_for(element, is_linked)
            elif not is_linkable(address) or (element.tag == "a" and "href" not in element.attrib):
                cause = later("The link to {link} is left out.")
                remedy = later("Give an http, https or mailto address.")
                self.flaws.append(Flaw(line, cause, remedy, values))
            else:
                self.links.append(Link(address, line, in_debrief))

    def _line_of(self, address: str, start: int) -> int:
        """Where the address is written, which may be in a definition."""
        line = line_of(address or "]()", self._layout.lines, start)
        if address in self._layout.lines[line - 1]:
            return line
        return next((b.first for b in self._layout.definitions.values() if b.info == address), line)


def rendered(prose: Prose) -> Document:
    return _document(prose.layout)


def rendering_problems(lesson: Lesson) -> list[Problem]:
    """Warnings of all in the lesson's prose that cannot be shown as it was written."""
    flaws = sorted(rendered(lesson.prose).flaws, key=lambda flaw: flaw.line)
    return list(dict.fromkeys(flaw.problem(lesson.path / lesson.prose_file) for flaw in flaws))


_document = lru_cache(maxsize=1024)(Document)


def _passage(stretch: Stretch, tree: Element) -> Passage:
    if stretch.kind == "story" or not len(tree) or tree[0].tag not in HEADINGS:
        return Passage(stretch.kind, None, tree)
    heading = tree[0]
    del tree[0]
    tree.text, heading.tail = (tree.text or "") + (heading.tail or ""), None
    return Passage(stretch.kind, heading, tree)


def _addressed(parent: Element, line: int, is_linked: bool) -> Iterator[tuple[Element, int, bool]]:
    """Each link and image, with the line of its block and whether it is inside a link."""
    for element in parent:
        own = int(element.get("data-line", line))
        if "data-address" in element.attrib:
            yield element, own, is_linked
        yield from _addressed(element, own, is_linked or element.tag == "a")


def _put_words_for(image: Element, is_linked: bool) -> None:
    """Its description, as a link to it where there can be one."""
    address = image.get("src", "")
    image.text = image.get("alt") or address
    image.tag, image.attrib = (
        ("a", {"href": address}) if address and not is_linked else ("span", {})
    )
