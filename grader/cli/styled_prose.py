"""Prose in a terminal that has colours, drawn from the same tree as the site's pages."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from grader.cli.style import as_text
from grader.core.lessons.prose import Prose
from grader.core.text.language import tr
from grader.markup.allowed import HEADINGS
from grader.markup.document import rendered
from grader.markup.elements import ALERTS
from grader.markup.formula_text import formula_text

_STYLES = {
    **dict.fromkeys(("em", "i", "var", "cite", "dfn"), "italic"),
    **dict.fromkeys(("strong", "b", "summary", "dt", "th", *HEADINGS), "bold"),
    **dict.fromkeys(("del", "s", "strike"), "strike"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "cyan"),
    "h2": "bold magenta",
    "ins": "underline",
    "mark": "reverse",
}
_TONES = {"note": "blue", "tip": "green", "important": "magenta", "warning": "yellow"}
_BLOCKS = {
    *("p", "div", "blockquote", "details", "summary", "figure", "figcaption", "hr", "pre"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", *HEADINGS),
}
_NARROWEST = 12
# Stands for a line break while the other blanks are run together.
_BREAK = "\0"


def styled_prose(text: str, width: int) -> list[str]:
    document = rendered(Prose(text, withholds=False))
    whole = Element("div")
    for passage in (*document.brief, *document.debrief):
        above = Element("hr") if passage.kind == "footnotes" else passage.heading
        whole.extend([passage.body] if above is None else [above, passage.body])
    return _Drawing().blocks(whole, width)


class _Drawing:
    def __init__(self) -> None:
        self._console = Console(file=io.StringIO(), force_terminal=True, emoji=False)

    def blocks(self, parent: Element, width: int, is_tight: bool = False) -> list[str]:
        lines: list[str] = []
        for element in _as_blocks(parent):
            if drawn := self._block(element, max(width, _NARROWEST)):
                lines += ["", *drawn] if lines and not is_tight else drawn
        return lines

    def _block(self, element: Element, width: int) -> list[str]:
        tag = element.tag
        if tag == "pre":
            code = as_text("".join(element.itertext())).rstrip()
            language = element.get("data-language") or "text"
            syntax = Syntax(code, language, theme="ansi_dark", word_wrap=True)
            return self._lines(Padding(syntax, (0, 0, 0, 2)), width)
        if tag in ("ul", "ol"):
            return list(self._items(element, width))
        if tag == "blockquote" or "data-alert" in element.attrib:
            return self._quote(element, width)
        if tag == "table":
            return self._lines(_table(element), width)
        if tag == "hr":
            return self._lines(Rule(style="dim"), width)
        if any(child.tag in _BLOCKS for child in element):
            return self.blocks(element, width)
        text = _text(element)
        return self._lines(text, width) if text.plain.strip() else []

    def _items(self, items: Element, width: int) -> Iterator[str]:
        start = items.get("start", "1")
        first = int(start) if re.fullmatch(r"[0-9]{1,9}", start) else 1
        digits = len(str(first + len(items) - 1))
        for number, item in enumerate(items, first):
            mark = f" {number:>{digits}}. " if items.tag == "ol" else " • "
            lines = self.blocks(item, width - len(mark), is_tight=item.find("p") is None)
            for index, line in enumerate(lines or [""]):
                yield ((" " * len(mark) if index else mark) + line).rstrip()

    def _quote(self, quote: Element, width: int) -> list[str]:
        alert = quote.get("data-alert")
        tone = _TONES.get(alert, "red") if alert else "dim"
        title = self._lines(Text(tr(ALERTS[alert]), f"bold {tone}"), width) if alert else []
        [bar] = self._lines(Text("│", tone), width)
        return [f"{bar} {line}".rstrip() for line in (*title, *self.blocks(quote, width - 2))]

    def _lines(self, renderable: RenderableType, width: int) -> list[str]:
        self._console.width = width
        with self._console.capture() as capture:
            self._console.print(renderable)
        return [line.rstrip() for line in capture.get().rstrip("\n").split("\n")]


def _as_blocks(parent: Element) -> Iterator[Element]:
    """Its blocks, with each run of text between them as a paragraph."""
    run = Element("p")
    run.text = parent.text
    for child in parent:
        if child.tag in _BLOCKS:
            yield from (run, child)
            run = Element("p")
            run.text = child.tail
        else:
            run.append(child)
    yield run


def _table(element: Element) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.title = next(map(_text, element.findall("caption")), None)
    rows = element.findall("*/tr")
    header = list(rows[0]) if rows and rows[0].find("th") is not None else []
    table.show_header = bool(header)
    for index in range(max(map(len, rows), default=0)):
        cell = header[index] if index < len(header) else Element("th")
        table.add_column(_text(cell), overflow="fold")
        if (side := cell.get("align")) in ("center", "right"):
            table.columns[-1].justify = "right" if side == "right" else "center"
    for row in rows[bool(header) :]:
        table.add_row(*map(_text, row))
    return table


def _text(element: Element) -> Text:
    text = Text()
    for words, style in _runs(element, ""):
        words = re.sub(r"[ \t\n]+", " ", words)
        if not text.plain or text.plain[-1] in " \n":
            words = words.lstrip(" ")
        # Markdown can spell a control character as an entity.
        is_wanted = words != _BREAK or text.plain[-1:] not in ("", "\n")
        text.append("\n" * is_wanted if words == _BREAK else as_text(words), style)
    text.rstrip()
    return text


def _runs(element: Element, style: str) -> Iterator[tuple[str, str]]:
    """Pieces of text, each with its style."""
    tag, address = element.tag, element.get("href", element.get("src", ""))
    style = f"{style} {_STYLES.get(tag, '')}".strip()
    if tag == "br":
        yield _BREAK, ""
    elif tag == "input":
        yield ("[x]", "green") if "checked" in element.attrib else ("[ ]", "")
    elif tag == "img":
        yield f"[{tr('Image: {name}', name=element.get('alt') or address)}]", "dim"
    elif "data-note" in element.attrib:
        yield f"[{''.join(element.itertext())}]", "dim"
    elif display := element.get("data-formula"):
        around = [(_BREAK, "")] if display == "block" else []
        yield from (*around, (formula_text(element), f"{style} italic"), *around)
    else:
        sign = {"sup": "^", "sub": "_"}.get(tag, "")
        yield sign + (element.text or ""), style
        for child in element:
            yield from _runs(child, style)
            yield child.tail or "", style
        shown = "".join(element.itertext())
        if address and not address.startswith("#") and not (shown and address.endswith(shown)):
            yield from ((" (", style), (address, f"{style} underline blue"), (")", style))
