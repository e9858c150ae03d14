"""Blocks that will not come out as their author meant."""

import re
from collections.abc import Iterator

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block
from grader.core.lessons.headings import Sign
from grader.core.lessons.layout import Layout
from grader.core.text.language import later
from grader.markup.elements import alert_of
from grader.markup.flaws import Flaw

_DRAWINGS = ("mermaid", "geojson", "topojson", "stl")
_NOT_PROSE = re.compile(r"<(pre|code|script|style)\b.*?</\1>|<!--.*?-->|<[^<>]*>", re.S | re.I)
_MARKDOWN = re.compile(r"\*\*\S|`.+`|\]\(\S+\)|^ *(?:[-*]|#+|1\.) \S|(?<!\S)\*\w[^*\n]*\*", re.M)


def slips(layout: Layout) -> Iterator[Flaw]:
    yield from _front_matter(layout)
    yield from debrief_doubts(layout)
    has_notes = any(block.kind == "footnote" for block in layout.definitions.values())
    for block in layout.document.walk():
        if block.lacks_end:
            cause = later("{start} is never closed, and takes in what follows it.")
            start = block.mark if block.kind == "fence" else block.text.split()[0]
            yield Flaw(block.first, cause, later("Close it where it ends."), {"start": start})
        if block.kind == "fence" and block.info in _DRAWINGS:
            cause = later("A {language} block is shown as code, and not drawn.")
            remedy = later("Save the drawing as an image beside lesson.md, and show that.")
            yield Flaw(block.first, cause, remedy, {"language": block.info})
        elif block.kind == "html" and not block.mark:
            yield from _markdown_in_html(block)
        elif block.kind == "quote":
            yield from _failed_alert(block, block in layout.document.children)
        elif block.kind == "footnote" and layout.definitions[block.mark] is not block:
            cause = later("The footnote [{label}] is defined twice, and this one is left out.")
            yield Flaw(block.first, cause, later("Give it another name."), {"label": block.mark})
        elif block.kind in ("paragraph", "heading", "table"):
            yield from _missing_footnotes(block, layout, has_notes)
            yield from _lost_cells(block) if block.kind == "table" else _failed_table(block)


def _front_matter(layout: Layout) -> Iterator[Flaw]:
    if re.match(r"---\s*\n[\w-]+:.*\n(?:.+\n)*?---", "".join(layout.lines[:40])):
        cause = later("Front matter is not read, and is shown as text.")
        yield Flaw(1, cause, later("Move its settings to lesson.toml."))


def debrief_doubts(layout: Layout) -> Iterator[Flaw]:
    """Wherever it is not certain what belongs to the Debrief."""
    plain = later("Head the Debrief with: ## Debrief. If there is none, end with that line alone.")
    for heading in layout.guesses:
        cause = later("This is only guessed to be the Debrief, and is hidden until solving.")
        yield Flaw(heading.first, cause, plain)
    for heading in layout.suspects():
        if heading.sign >= Sign.LIKELY:
            cause = later("This heading mentions the Debrief, but its section is shown to all.")
            remedy = later("Head it with ## Debrief to hide it, or else reword it.")
            yield Flaw(heading.first, cause, remedy)
        else:
            yield Flaw(heading.first, later("This may be the Debrief, but is shown to all."), plain)
    if layout.lacks_debrief:
        cause = later("lesson.md has a Debrief, but none is found in this translation.")
        yield Flaw(1, cause, plain)


def _markdown_in_html(block: Block) -> Iterator[Flaw]:
    text = _NOT_PROSE.sub(lambda found: "<>" + "\n" * found[0].count("\n"), block.text)
    if found := _MARKDOWN.search(text.replace("<>", " ")):
        cause = later("Markdown right beside an HTML tag is shown as it is written.")
        remedy = later("Put a blank line between the tag and the Markdown.")
        yield Flaw(block.first + found.string.count("\n", 0, found.start()), cause, remedy)


def _failed_alert(quote: Block, is_top: bool) -> Iterator[Flaw]:
    first = quote.children[0] if quote.children else quote
    found = re.match(r"\[!\w+\]", first.text) if first.kind == "paragraph" else None
    if found and not (is_top and alert_of(quote)):
        remedy = later(
            "Put [!NOTE], [!TIP], [!IMPORTANT], [!WARNING] or [!CAUTION] alone on the first line "
            "of a quote that is in no list or other quote."
        )
        yield Flaw(first.first, later("{mark} makes no alert here."), remedy, {"mark": found[0]})


def _missing_footnotes(block: Block, layout: Layout, has_notes: bool) -> Iterator[Flaw]:
    for number, line in enumerate(block.lines, block.first):
        text = syntax.CODE_SPAN.sub("", line) if "[^" in line else ""
        for label in re.findall(r"(?<!\\)\[(\^\w[\w-]*)\]", text):
            # In a text without footnotes, [^abc] is more likely a pattern.
            if label.lower() not in layout.definitions and (has_notes or label[1:].isdigit()):
                cause = later("The footnote [{label}] is not defined.")
                remedy = later("Add a line that starts with [{label}]: and gives its text.")
                yield Flaw(number, cause, remedy, {"label": label})


def _lost_cells(table: Block) -> Iterator[Flaw]:
    columns = syntax.cell_count(table.lines[0])
    for number, row in enumerate(table.lines, table.first):
        if syntax.cell_count(row) > columns:
            cause = later("This row has more cells than the header, and the last are left out.")
            yield Flaw(number, cause, later("Add a column, or write \\| for a bar in a cell."))


def _failed_table(block: Block) -> Iterator[Flaw]:
    for number, line in enumerate(block.lines[1:], block.first + 1):
        if "|" in line and syntax.TABLE_RULE.match(line):
            cause = later("This makes no table: the dashes do not match the header's cells.")
            yield Flaw(number, cause, later("Give both lines the same number of cells."))
