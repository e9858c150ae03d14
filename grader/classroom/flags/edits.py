"""The statements and remarks that an answer has and its starter has not, whatever their layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader.classroom.flags.flag import Evidence
from grader.core.checks.own_tests import MY_TESTS
from grader.core.files import Files
from grader.core.text.charsets import decode
from grader.core.text.scanner import scan

# A hand-in may hold anything, and each is read twice.
_MOST_CHARACTERS = 300_000
# A formatter adds and removes these.
_LAYOUT = frozenset("(),")
_WORD = re.compile(r"\w+")


class Statement(NamedTuple):
    place: Evidence
    tokens: list[str]
    shape: str
    """The same however it is wrapped, spaced or quoted."""

    @property
    def is_in_a_test(self) -> bool:
        return self.place.file.startswith(MY_TESTS)


class Remark(NamedTuple):
    """A comment, or a line of a docstring."""

    place: Evidence
    shape: str


@dataclass
class Edits:
    statements: list[Statement] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


def edits_of(starter: Files, answer: Files) -> Edits:
    edits = Edits()
    for name, data in answer.items():
        if name.endswith(".py") and data != starter.get(name):
            known = _shapes_in(starter.get(name, b""))
            whole = read(name, data)
            edits.statements += (each for each in whole.statements if each.shape not in known)
            edits.remarks += (each for each in whole.remarks if each.shape not in known)
    return edits


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def read(name: str, data: bytes) -> Edits:
    """All of one file."""
    source = decode(data).text[:_MOST_CHARACTERS]
    lines, (rows, comments) = source.split("\n"), scan(source)
    whole = Edits()
    spans: list[tuple[int, int, list[str]]] = []
    for row in rows:
        if row.is_docstring:
            whole.remarks += _remarks(name, row.first, lines[row.first - 1 : row.last])
        elif row.continues and spans:
            first, _, tokens = spans.pop()
            tokens += row.tokens
            spans.append((first, row.last, tokens))
        else:
            spans.append((row.first, row.last, row.tokens))
    for first, last, tokens in spans:
        text = " ".join(map(str.strip, lines[first - 1 : last]))
        shape = "\0".join([token for token in tokens if token not in _LAYOUT])
        whole.statements.append(Statement(Evidence(name, first, text), tokens, shape))
    for comment in comments:
        whole.remarks += _remarks(name, comment.line, [comment.text])
    return whole


def _remarks(name: str, first: int, lines: list[str]) -> Iterator[Remark]:
    for number, line in enumerate(lines, first):
        if words := words_in(line):
            yield Remark(Evidence(name, number, line.strip()), " ".join(words))


@lru_cache(maxsize=32)
def _shapes_in(data: bytes) -> frozenset[str]:
    whole = read("", data)
    shapes = [each.shape for each in whole.statements] + [each.shape for each in whole.remarks]
    return frozenset(shapes)
