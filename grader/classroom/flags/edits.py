"""The statements and remarks that an answer has and its starter has not, whatever their layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from grader.classroom.flags.flag import Evidence
from grader.core.checks.own_tests import MY_TESTS
from grader.core.files import Files
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.core.text.scanner import scan

# Of changed code in one hand-in: it may hold anything, and each is read twice.
_MOST_CHARACTERS = 300_000
# A formatter adds and removes these.
_LAYOUT = frozenset("(),")
_DEFINITION = re.compile(r"^(?=[ \t]*(?:def|class) )", re.MULTILINE)
_MAIN_BLOCK = re.compile(r"""^if __name__ ?== ?["']__main__["'] ?:.*(?:\n(?:[ \t#].*|$))*""", re.M)
_SMALL_PART = 2000
_WORD = re.compile(r"\w+")


class Statement(NamedTuple):
    place: Evidence
    tokens: list[str]
    shape: str
    """The same however it is wrapped, spaced or quoted."""
    is_under_main: bool = False
    """Whether it runs only when its file is started as a script."""

    @property
    def is_in_a_test(self) -> bool:
        return self.place.file.startswith(MY_TESTS)


class Remark(NamedTuple):
    """A comment, or a line of a docstring."""

    place: Evidence
    shape: str


Found = TypeVar("Found", Statement, Remark)


@dataclass
class Edits:
    statements: list[Statement] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[Evidence] = field(default_factory=list)
    """Why some of the answer is not here."""


def edits_of(starter: Files, answer: Files, room: int = _MOST_CHARACTERS) -> Edits:
    edits = Edits()
    for name, data in answer.items():
        if not name.endswith(".py") or data == starter.get(name):
            continue
        untouched, known = _known_from(starter.get(name, b""))
        source = decode(data).text
        main = _lines_under_main(source)
        for above, text in _parts_of(source):
            if text in untouched:
                continue
            part = (_read_again if len(text) < _SMALL_PART else _read)(name, text[:room])
            new = (_moved(each, above) for each in part.statements if each.shape not in known)
            edits.statements += (
                each._replace(is_under_main=True) if each.place.line in main else each
                for each in new
            )
            edits.remarks += (_moved(r, above) for r in part.remarks if r.shape not in known)
            if len(text) > room:
                line = above + text.count("\n", 0, room) + 1
                edits.unread.append(Evidence(name, line, tr("There is too much new code to read.")))
                return edits
            room -= len(text)
    return edits


def _lines_under_main(source: str) -> range:
    if not (block := "__main__" in source and _MAIN_BLOCK.search(source)):
        return range(0)
    first = source.count("\n", 0, block.start()) + 1
    return range(first, first + block[0].count("\n") + 1)


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _parts_of(source: str) -> Iterator[tuple[int, str]]:
    """A file cut before each definition, so that only changed parts need be read.

    Each part comes with the number of lines above it.
    """
    above, quotes, pieces = 0, 0, []
    for piece in _DEFINITION.split(source):
        pieces.append(piece)
        quotes += piece.count('"""') + piece.count("'''")
        if quotes % 2 == 0:
            yield above, (text := "".join(pieces))
            above, pieces = above + text.count("\n"), []
    yield above, "".join(pieces)


def _moved(found: Found, lines: int) -> Found:
    file, line, text = found.place
    return found._replace(place=Evidence(file, (line or 0) + lines, text))


def _read(name: str, source: str) -> Edits:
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


# Most students make the same fixes.
_read_again = lru_cache(maxsize=128)(_read)


@lru_cache(maxsize=32)
def _known_from(original: bytes) -> tuple[set[str], set[str]]:
    """The parts of a starter's file, and the shapes in them."""
    texts = {text for _, text in _parts_of(decode(original).text)}
    parts = [_read("", text) for text in texts]
    shapes = {each.shape for part in parts for each in part.statements}
    return texts, shapes | {each.shape for part in parts for each in part.remarks}
