"""A forgiving scan of Python source into rows of code and comments.

`tokenize` gives up on a starter whose bug is a syntax error, and differs between versions.
"""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""
      (?P<comment>\#[^\n]*)
    | (?P<string>[rRbBuUfFtT]{0,2}(?:
          '''(?:\\.|[^\\])*?''' | \"\"\"(?:\\.|[^\\])*?\"\"\"
        | '(?:\\.|[^\\'\n])*' | "(?:\\.|[^\\"\n])*"))
    | (?P<newline>\n)
    | (?P<space>[ \t\f]+)
    | (?P<joiner>\\\n)
    # A stray escaped quote opens no string, or each in a row would search on to the end.
    | (?P<other>\w+ | \\['"] | (?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])= | \*\*|//|<<|>>|-> | .)
    """,
    re.VERBOSE | re.DOTALL,
)
_PLAIN_STRING = re.compile(r"""[rRuU]?["']""")


@dataclass
class Row:
    """One line of code; a string or a backslash can stretch it over several."""

    first: int
    last: int
    indent: int
    tokens: list[str] = field(default_factory=list)
    continues: bool = False
    """It lies inside brackets that an earlier row opened."""

    @property
    def is_docstring(self) -> bool:
        return not self.continues and all(
            len(token) > 1 and _PLAIN_STRING.match(token) for token in self.tokens
        )


@dataclass(frozen=True)
class Comment:
    line: int
    column: int
    text: str
    alone: bool


def scan(source: str) -> tuple[list[Row], list[Comment]]:
    rows: list[Row] = []
    comments: list[Comment] = []
    row: Row | None = None
    line, line_start = 1, 0
    for match in _TOKEN.finditer(source):
        kind, text = match.lastgroup, match[0]
        if kind == "comment":
            comments.append(Comment(line, match.start() - line_start, text, row is None))
        elif kind == "newline":
            row = None
        elif kind in ("string", "other"):
            if row is None:
                row = Row(line, line, len(source[line_start : match.start()].expandtabs()))
                rows.append(row)
            row.tokens.append(_with_double_quotes(text) if kind == "string" else text)
            row.last = line + text.count("\n")
        if "\n" in text:
            line += text.count("\n")
            line_start = match.start() + text.rindex("\n") + 1
    _mark_continuations(rows)
    return rows, comments


def scan_plain(text: str) -> tuple[list[Row], list[Comment]]:
    """The same for a file that is not Python: a row per line, and `#` lines as comments."""
    rows, comments = [], []
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip()
        indent = len(line) - len(line.lstrip())
        if content.startswith("#"):
            comments.append(Comment(number, indent, content, alone=True))
        elif content:
            rows.append(Row(number, number, indent, re.findall(r"\w+|.", content)))
    return rows, comments


def _with_double_quotes(literal: str) -> str:
    if literal.endswith("'") and literal.count("'") == 2 and '"' not in literal:
        return literal.replace("'", '"')
    return literal


def _mark_continuations(rows: list[Row]) -> None:
    # Only brackets that close count, so that an unclosed one does not swallow the file.
    opened: list[int] = []
    closed_in: dict[int, int] = {}
    for index, row in enumerate(rows):
        for token in row.tokens:
            if token in ("(", "[", "{"):
                opened.append(index)
            elif token in (")", "]", "}") and opened:
                closed_in[opened.pop()] = index
    reach = -1
    for index, row in enumerate(rows):
        row.continues = index <= reach
        reach = max(reach, closed_in.get(index, -1))


def without_comments(source: str) -> str:
    return _TOKEN.sub(lambda token: "" if token["comment"] else token[0], source)
