"""Runs Python-Markdown over a text's blocks, and notes what it cannot show."""

import html
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

from markdown import Markdown

from grader.core.checks.values import shorten
from grader.core.lessons.blocks.block import Block
from grader.core.lessons.layout import Layout
from grader.core.text.language import later
from grader.markup.elements import elements, writable
from grader.markup.flaws import Flaw
from grader.markup.inlines import FootnoteMarks, new_markdown
from grader.markup.tree import clean_tree
from grader.markup.written_html import WrittenHtml

# One Markdown object serves all texts, since making it takes longer than using it.
_markdown = cache(new_markdown)
_IN_USE = threading.Lock()
_UNDRAWN = re.compile(
    r"\\(?:text|f)?color(?:box)?\b|\\h(?:dash)?line|(?<=\{array\})\{[lcr ]*\|.*?\}"
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


@dataclass(frozen=True)
class Piece:
    """A section or a footnote. Each is cleaned by itself, so that no open tag reaches the next."""

    tree: Element
    flaws: list[Flaw]
    lost_addresses: list[str]


def convert(layout: Layout, groups: Sequence[Sequence[Block]]) -> list[Piece]:
    """One piece for each group of the layout's blocks."""
    with _IN_USE:
        return [_piece(layout, blocks) for blocks in groups]


def line_of(text: str, lines: Sequence[str], start: int) -> int:
    """The line with `text`, in the block that begins at `start`; failing that, `start`."""
    wanted = text.strip().partition("\n")[0]
    for number in range(start, len(lines) + 1):
        if not lines[number - 1].strip():
            break
        if wanted in lines[number - 1]:
            return number
    return start


def _piece(layout: Layout, blocks: Sequence[Block]) -> Piece:
    markdown = _prepared(layout)
    holder = Element("div")
    holder.extend(list(elements(blocks, markdown, is_top=True)))
    try:
        for processor in markdown.treeprocessors:
            processor.run(holder)
        return _Finisher(markdown, layout).finish(holder)
    except RecursionError:
        cause = later("This section is nested too deeply to be shown.")
        return Piece(Element("div"), [Flaw(blocks[0].first, cause, later("Simplify it."))], [])


def _prepared(layout: Layout) -> Markdown:
    markdown = _markdown().reset()
    for label, block in layout.definitions.items():
        if block.kind == "link":
            address, title = (_ESCAPE.sub(r"\1", writable(t)) for t in (block.info, block.title))
            markdown.references[label] = address, title
    marks = markdown.inlinePatterns["footnote"]
    assert isinstance(marks, FootnoteMarks)
    marks.labels = {k for k, block in layout.definitions.items() if block.kind == "footnote"}
    return markdown


class _Finisher:
    """Replaces the elements that stand in for formulas and for written HTML."""

    def __init__(self, markdown: Markdown, layout: Layout) -> None:
        self._markdown = markdown
        self._lines = layout.lines
        self._html = WrittenHtml()
        self._flaws = self._html.flaws

    def finish(self, holder: Element) -> Piece:
        self._visit(holder, holder, 1)
        text = self._markdown.serializer(holder).removeprefix("<div>").removesuffix("</div>")
        for processor in self._markdown.postprocessors:
            text = processor.run(text)
        return Piece(clean_tree(text), self._flaws, self._html.lost_addresses)

    def _visit(self, element: Element, block: Element, line: int) -> None:
        if "data-line" in element.attrib:
            block, line = element, int(element.attrib["data-line"])
            tags = "".join(raw.text or "" for raw in block.iter("raw"))
            if tags:
                block.set("tags", tags)
        source = element.text or ""
        if element.tag == "raw" and "block" in element.attrib:
            self._replace(element, self._html.block(source, line, "".join(self._lines)))
        elif element.tag == "raw":
            here = line_of(source, self._lines, line)
            self._replace(element, self._html.inline(source, here, block.get("tags", "")))
        elif element.tag == "formula":
            here = line_of(source, self._lines, line)
            self._replace(element, self._formula(source, element.attrib["display"], here))
        elif element.tag == "sub":
            # On GitHub one tilde strikes through, as two do.
            element.tag = "del"
        elif element.tag in ("a", "img"):
            # The cleaner drops an address that it mistrusts, which is still to be reported.
            element.set("data-address", element.get("href", element.get("src", "")))
        for child in element:
            self._visit(child, block, line)
        if "tight" in element.attrib:
            _unwrap(element)

    def _replace(self, element: Element, markup: str) -> None:
        element.text = self._markdown.htmlStash.store(markup)
        _unwrap(element)

    def _formula(self, tex: str, display: str, line: int) -> str:
        # Its tables of symbols are slow to load, and few lessons need them.
        from grader.markup.formulas import FormulaError, mathml

        source = html.escape(tex.strip())
        try:
            math = mathml(tex, display)
        except FormulaError as error:
            remedy = later("Correct its LaTeX. For a dollar sign, write \\$.")
            values = {"formula": shorten(f"${' '.join(tex.split())}$", 60), "name": error.name}
            self._flaws.append(Flaw(line, error.cause, remedy, values))
            return f"<code>${source}$</code>"
        if undrawn := _UNDRAWN.search(tex):
            cause = later("The formula is shown without the colour or the rule of {name}.")
            remedy = later("Remove it. To mark a part of a formula, use \\boxed or \\underline.")
            self._flaws.append(Flaw(line, cause, remedy, {"name": undrawn[0]}))
        return f'<span data-formula="{display}" data-source="{source}">{math}</span>'


def _unwrap(element: Element) -> None:
    """Python-Markdown writes out only the content of an element that has no tag."""
    element.tag = None  # type: ignore[assignment]
