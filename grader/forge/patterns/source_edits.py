"""Edits to source text that leave the rest of its formatting alone."""

import ast
import re
from dataclasses import dataclass
from itertools import accumulate

from grader.core.text import syntax
from grader.core.text.syntax import is_docstring

Located = ast.expr | ast.stmt | ast.keyword | ast.excepthandler

# Not str.splitlines, which also breaks at form feeds and other characters that Python does not.
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_OPERATOR = re.compile(r"#[^\r\n]*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^@]+)")


def split_lines(text: str) -> list[str]:
    return _LINE.findall(text)


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str
    expression: bool = False  # If so, `mutants` gives it the parentheses that it needs.


class Source:
    """A parsed file. Offsets count characters, where `ast` counts UTF-8 bytes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = syntax.parse(text)
        self.lines = split_lines(text)
        self._starts = [0, *accumulate(map(len, self.lines))]
        self._parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents[node]

    def ancestors(self, node: ast.AST) -> list[ast.AST]:
        """The nodes around this one, innermost first."""
        found = []
        while node in self._parents:
            node = self._parents[node]
            found.append(node)
        return found

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        fields = ast.iter_fields(self.parent(statement))
        return next(value for _, value in fields if isinstance(value, list) and statement in value)

    def following(self, statement: ast.stmt) -> list[ast.stmt]:
        block = self.block(statement)
        return block[block.index(statement) + 1 :]

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(last_line(node), node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        return self.line_start(line) + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def indent(self, statement: ast.stmt) -> str:
        return self.text[self.line_start(statement.lineno) : self.start(statement)]

    def replace(self, node: Located, text: str) -> Edit:
        expression = isinstance(node, ast.expr) and not isinstance(node, ast.Slice)
        return Edit(self.start(node), self.end(node), text, expression)

    def unwrap(self, node: ast.expr, inner: ast.expr) -> Edit:
        return self.replace(node, self.of(inner))

    def rename(self, node: ast.Name | ast.Attribute, name: str) -> Edit:
        """Change a name, or the last part of a dotted one."""
        old = node.id if isinstance(node, ast.Name) else node.attr
        return Edit(self.end(node) - len(old), self.end(node), name)

    def operator(self, left: ast.expr, right: ast.expr, text: str) -> Edit:
        """Change the operator between two operands, past any brackets and comments."""
        matches = _OPERATOR.finditer(self.text, self.end(left), self.start(right))
        match = next(match for match in matches if match[1])
        return Edit(match.start(), match.end(), text)

    def is_tight(self, node: ast.BinOp) -> bool:
        """Whether it is written `a+b` rather than `a + b`."""
        return " " not in self.text[self.end(node.left) : self.start(node.right)]

    def combine(self, *edits: Edit) -> Edit:
        """Join edits that do not overlap into one."""
        ordered = sorted(edits, key=lambda edit: edit.start)
        position, text = ordered[0].start, ""
        for edit in ordered:
            text += self.text[position : edit.start] + edit.text
            position = edit.end
        return Edit(ordered[0].start, position, text)

    def stands_alone(self, statement: ast.stmt) -> bool:
        """Whether it shares no line with other code, and is not an `elif`."""
        rest = self.text[self.end(statement) : self.line_start(last_line(statement) + 1)].strip()
        return (
            not self.indent(statement).strip()
            and rest[:1] in ("", "#")
            and not self.is_elif(statement)
        )

    def is_elif(self, statement: ast.stmt) -> bool:
        return isinstance(statement, ast.If) and self.text.startswith("elif", self.start(statement))

    def removable(self, statement: ast.stmt) -> bool:
        """Whether it can go without leaving a block that has no code."""
        code = [other for other in self.block(statement) if not is_docstring(other)]
        return len(code) > 1 and self.stands_alone(statement)

    def remove(self, statement: ast.stmt) -> Edit:
        """Delete a statement, with the comments and blank lines that would mark its place."""
        first, last = self._comments_from(statement), last_line(statement)
        above, below = first, last
        while above > 1 and not self.lines[above - 2].strip():
            above -= 1
        while below < len(self.lines) and not self.lines[below].strip():
            below += 1
        block = self.block(statement)
        index = block.index(statement)
        if statement is block[-1]:
            first = above
        elif above < first or index == 0 or is_docstring(block[index - 1]):
            last = below
        return Edit(self.line_start(first), self.line_start(last + 1), "")

    def move(self, statement: ast.stmt, line: int, indent: str) -> Edit:
        """Put a one-line statement and its comments above `line`, at another depth."""
        lines = self.lines[self._comments_from(statement) - 1 : statement.lineno]
        text = "".join(indent + moved.lstrip() for moved in lines)
        removal = self.remove(statement)
        position = self.line_start(line)
        if removal.start <= position <= removal.end:
            return Edit(removal.start, removal.end, text)
        if not text.endswith(("\n", "\r")):  # It was the last line of the file.
            text += "\n"
        return self.combine(removal, Edit(position, position, text))

    def _comments_from(self, statement: ast.stmt) -> int:
        block = self.block(statement)
        index = block.index(statement)
        # The last line of a string above may begin with "#" too.
        floor = last_line(block[index - 1]) if index else 0
        line = statement.lineno
        while line - 1 > floor and self.lines[line - 2].lstrip().startswith("#"):
            line -= 1
        return line


def last_line(node: Located) -> int:
    return node.end_lineno or node.lineno
