"""Blocks as Python-Markdown's elements, whose text it has yet to read. Each knows its line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import code_escape

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block
from grader.core.text.language import later
from grader.markup.inlines import verbatim

ALERTS = {
    "note": later("Note"),
    "tip": later("Tip"),
    "important": later("Important"),
    "warning": later("Warning"),
    "caution": later("Caution"),
}

# Python-Markdown marks its own placeholders with two of these.
_UNWRITABLE = re.compile(r"[\x00\x02\x03\ud800-\udfff]")


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def alert_of(quote: Block) -> str:
    """The word in the `[!WORD]` that opens it, if that has its line to itself."""
    first = quote.children[0] if quote.kind == "quote" and quote.children else None
    if first is None or first.kind != "paragraph":
        return ""
    found = re.fullmatch(r"\[!(\w+)\]\\?", first.lines[0].strip().lower())
    has_more = len(first.lines) > 1 or len(quote.children) > 1
    return found[1] if found and found[1] in ALERTS and has_more else ""


def elements(
    blocks: Sequence[Block], markdown: Markdown, is_top: bool = False
) -> Iterator[Element]:
    for block in blocks:
        if block.kind not in ("footnote", "link"):
            element = _element(block, markdown, alert_of(block) if is_top else "")
            element.set("data-line", str(block.first))
            element.tail = "\n"
            yield element


def _element(block: Block, markdown: Markdown, alert: str) -> Element:
    text = writable(block.text)
    if block.kind in ("paragraph", "heading"):
        element = Element(f"h{block.size}" if block.size else "p")
        element.text = re.sub(r" {3,}\n", "  \n", text).strip(" \t")
    elif block.kind == "html":
        element = verbatim("raw", text, block="")
    elif block.kind == "fence" and block.info == "math":
        element = Element("p")
        element.append(verbatim("formula", text, display="block"))
    elif block.kind in ("fence", "code"):
        element = Element("pre", {"data-language": writable(block.info)})
        element.append(verbatim("code", code_escape(text) + "\n" * bool(block.lines)))
    elif block.kind == "table":
        element = _table(text, markdown)
    elif block.kind == "list":
        element = _list(block, markdown)
    elif block.kind == "rule":
        element = Element("hr")
    else:
        element = Element("div", {"data-alert": alert}) if alert else Element("blockquote")
        element.extend(list(elements(block.children, markdown)))
        if alert:
            element[0].text = (element[0].text or "").partition("\n")[2]
            if not element[0].text:
                del element[0]
    return element


def _list(block: Block, markdown: Markdown) -> Element:
    number = block.mark[:-1]
    element = Element("ol" if number else "ul")
    if number and int(number) != 1:
        element.set("start", str(int(number)))
    is_loose = any(
        below.first > above.last + 1
        for holder in (block, *block.children)
        for above, below in pairwise(holder.children)
    )
    for child in block.children:
        item = SubElement(element, "li", {"data-line": str(child.first)})
        item.extend(list(elements(child.children, markdown)))
        item.tail = "\n"
        for paragraph in () if is_loose else item.findall("p"):
            paragraph.set("tight", "")
    return element


def _table(text: str, markdown: Markdown) -> Element:
    # The extension takes the borders of every row to be like the header's.
    rows = [f"| {syntax.without_borders(row)} |".replace("\t", " ") for row in text.split("\n")]
    holder, tables = Element("div"), markdown.parser.blockprocessors["table"]
    if not tables.test(holder, "\n".join(rows)):
        SubElement(holder, "p").text = text
        return holder[0]
    tables.run(holder, ["\n".join(rows)])
    for cell in holder.iter():
        # The escape is the table's own, even inside code.
        cell.text = cell.text and cell.text.replace("\\|", "|")
    if len(rows) == 2:
        del holder[0][1]
    return holder[0]
