"""Reads a text into blocks, line by line, as the GitHub Flavored Markdown specification does."""

import re
from collections.abc import Collection, Sequence

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block, Kind
from grader.core.lessons.blocks.cursor import Cursor

# Deeper markers are text, so that nothing that walks the tree runs out of stack.
_DEEPEST = 40


def parse_blocks(lines: Sequence[str], cuts: Collection[int] = ()) -> Block:
    """The document. Whatever is still open is closed before each line in `cuts`."""
    parser = _Parser(lines)
    for number, line in enumerate(lines, 1):
        parser.feed(number, Cursor(line.rstrip("\r\n")), number in cuts)
    return parser.finish()


class _Parser:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._open = [Block("document", 1, len(lines))]
        """The blocks that hold others, from the outermost in."""
        self._leaf: Block | None = None
        self._number = 0
        self._is_cut = False
        self._depth = 1
        """How many of the open blocks this line is in."""
        self._formula_end = 0

    def feed(self, number: int, line: Cursor, is_cut: bool) -> None:
        self._number, self._is_cut, self._depth = number, is_cut, 1
        if is_cut:
            self._close()
        while self._depth < len(self._open) and self._continues(self._open[self._depth], line):
            self._depth += 1
        if self._leaf and self._depth == len(self._open) and self._takes_whole(self._leaf, line):
            return
        while self._depth < _DEEPEST and self._starts_container(line):
            pass
        if not line.content:
            self._close()
        elif not self._starts_leaf(line):
            self._add_text(line.content)

    def finish(self) -> Block:
        self._depth = 1
        self._close()
        for block in reversed(list(self._open[0].walk())):
            if block.children:
                block.last = max(block.last, block.children[-1].last)
        return self._open[0]

    def _continues(self, block: Block, line: Cursor) -> bool:
        if block.kind == "quote":
            if line.indent > 3 or not line.content.startswith(">"):
                return False
            line.skip_mark(1)
            line.skip_indent(1)
            block.last = self._number
            return True
        if line.indent < block.size and (line.content or not block.children):
            return False
        line.skip_indent(block.size)
        return True

    def _takes_whole(self, leaf: Block, line: Cursor) -> bool:
        """Whether the line belongs to code, HTML or a formula, in which nothing else can start."""
        if leaf.kind == "fence":
            is_near = line.indent < (4 if leaf.size < 4 else leaf.size + 4)
            mark = line.content.rstrip()
            if is_near and mark.startswith(leaf.mark) and not mark.strip(mark[0]):
                leaf.last, leaf.lacks_end, self._leaf = self._number, False, None
                return True
            line.skip_indent(leaf.size)
        elif leaf.kind == "code" and (line.indent > 3 or not line.content):
            if line.content.startswith(("```python", "```output", "~~~python", "~~~output")):
                return False
            line.skip_indent(4)
        elif leaf.kind == "html" and (leaf.mark or self._goes_on_as_html(leaf, line.content)):
            self._end_html(leaf, line.content)
        elif leaf.kind != "paragraph" or self._number > self._formula_end:
            return False
        self._extend(leaf, line.rest)
        return True

    def _goes_on_as_html(self, leaf: Block, content: str) -> bool:
        # GitHub wants a blank line first. But a section or an example must not be missed.
        if re.match(r"#{1,6} |```|~~~", content):
            text = leaf.text.lower()
            return text.count("<pre") > text.count("</pre")
        return bool(content) and not re.match(r"<h[1-6][\s>]", content, re.IGNORECASE)

    def _end_html(self, leaf: Block, content: str) -> None:
        if leaf.mark and re.search(leaf.mark, content):
            leaf.lacks_end, self._leaf = False, None

    def _starts_container(self, line: Cursor) -> bool:
        content, indent = line.content, line.indent
        if indent > 3:
            return False
        if content.startswith(">"):
            line.skip_mark(1)
            line.skip_indent(1)
            self._enter(self._add("quote"))
        elif footnote := syntax.FOOTNOTE.match(content):
            line.skip_mark(footnote.end())
            line.skip_indent(line.indent)
            self._enter(self._add("footnote", mark=f"^{syntax.label_key(footnote[1])}", size=4))
        elif (item := syntax.ITEM.match(content)) and not syntax.RULE.match(content):
            # A sentence may wrap just before a number and a full stop.
            is_first = item[0][:-1].lstrip("0") == "1" or len(item[0]) == 1
            if self._paragraph() and not (is_first and content[item.end() :].strip()):
                return False
            line.skip_mark(item.end())
            gap = line.indent if line.content and line.indent < 5 else 1
            line.skip_indent(gap)
            self._add_item(item[0], indent + item.end() + gap)
        else:
            return False
        return True

    def _starts_leaf(self, line: Cursor) -> bool:
        content, indent = line.content, line.indent
        follows_text = self._leaf is not None and self._leaf.kind == "paragraph"
        # Released lessons may indent a fence by any amount.
        fence = syntax.FENCE.match(content)
        if fence and (indent < 4 or content[0] == "`" or fence[2].isalnum()):
            self._leaf = self._add("fence", mark=fence[1], size=indent)
            self._leaf.info, self._leaf.lacks_end = fence[2].lower(), True
        elif indent > 3:
            if follows_text:
                return False
            line.skip_indent(4)
            self._leaf = self._add("code", line.rest)
        elif heading := syntax.HEADING.match(content):
            self._add("heading", syntax.heading_text(heading[2] or ""), size=len(heading[1]))
        elif content[0] == "<" and (end := syntax.html_end(content, follows_text)) is not None:
            self._leaf = self._add("html", line.rest, mark=end)
            self._leaf.lacks_end = bool(end)
            self._end_html(self._leaf, content)
        elif syntax.UNDERLINE.match(content) and (text := self._text_above()):
            text.kind, text.size, text.last = "heading", 1 + (content[0] == "-"), self._number
            self._leaf = None
        elif syntax.RULE.match(content):
            self._add("rule")
        else:
            return self._starts_table(content)
        return True

    def _starts_table(self, rule: str) -> bool:
        above = self._text_above() if syntax.TABLE_RULE.match(rule) else None
        if not above or syntax.cell_count(above.lines[-1]) != syntax.cell_count(rule):
            return False
        header = above.lines.pop()
        above.last -= 1
        self._leaf = self._add("table", header, rule)
        self._leaf.first -= 1
        return True

    def _add_text(self, content: str) -> None:
        leaf = self._leaf
        is_row = leaf and leaf.kind == "table" and self._depth == len(self._open)
        # A paragraph goes on even in a line that lacks the marks of the blocks around it.
        if leaf and (leaf.kind == "paragraph" or is_row):
            self._extend(leaf, content)
        else:
            leaf = self._leaf = self._add("paragraph", content)
        if content.startswith("$$") and leaf.text.count("$$") % 2:
            self._formula_end = self._end_of_formula()

    def _end_of_formula(self) -> int:
        """Up to that line, a leading + or - is arithmetic, and starts no list."""
        for index in range(self._number, len(self._lines)):
            content = self._lines[index].lstrip("> \t").rstrip()
            if not content or content.startswith(("#", "```")):
                break
            if "$$" in content:
                return index + 1
        return 0

    def _paragraph(self) -> Block | None:
        """The one that this line would interrupt."""
        is_beside = self._leaf and self._leaf.kind == "paragraph" and self._depth == len(self._open)
        return self._leaf if is_beside else None

    def _text_above(self) -> Block | None:
        if paragraph := self._paragraph():
            self._take_definitions(paragraph)
        return paragraph if paragraph and paragraph.lines else None

    def _extend(self, leaf: Block, text: str) -> None:
        leaf.lines.append(text)
        leaf.last = self._number

    def _add(self, kind: Kind, *lines: str, mark: str = "", size: int = 0) -> Block:
        self._close()
        block = Block(kind, self._number, self._number, list(lines), mark=mark, size=size)
        self._open[-1].children.append(block)
        return block

    def _add_item(self, mark: str, size: int) -> None:
        self._close()
        siblings = self._open[-1].children
        is_listed = siblings and siblings[-1].kind == "list" and siblings[-1].mark[-1] == mark[-1]
        holder = siblings[-1] if is_listed and not self._is_cut else self._add("list", mark=mark)
        holder.children.append(Block("item", self._number, self._number, mark=mark, size=size))
        self._enter(holder.children[-1])

    def _enter(self, block: Block) -> None:
        self._open.append(block)
        self._depth += 1

    def _close(self) -> None:
        """End the text that is being read, and the blocks that this line is not in."""
        leaf, self._leaf = self._leaf, None
        if leaf and leaf.kind == "paragraph":
            self._take_definitions(leaf)
            if not leaf.lines:
                self._open[-1].children.pop()
        while leaf and leaf.kind == "code" and not leaf.lines[-1].strip():
            leaf.lines.pop()
            leaf.last -= 1
            if not leaf.lines:
                break
        del self._open[self._depth :]

    def _take_definitions(self, paragraph: Block) -> None:
        while found := syntax.LINK_DEFINITION.match(paragraph.text):
            count = found[0].rstrip("\n").count("\n") + 1
            link = Block("link", paragraph.first, paragraph.first + count - 1)
            link.lines, paragraph.lines = paragraph.lines[:count], paragraph.lines[count:]
            link.mark = syntax.label_key(found["label"])
            link.info = found["address"] or found["bracketed"]
            link.title = (found["title"] or "")[1:-1]
            paragraph.first += count
            self._open[-1].children.insert(-1, link)
