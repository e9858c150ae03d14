"""How text is written to a stream: styled in a terminal, plain elsewhere, and always as text."""

import codecs
import io
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from grader.core.lessons.blocks.block import Block

Lines = list[str]

_ROLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "great": {"fg": "green", "bold": True},
    "bad": {"fg": "red"},
    "alarm": {"fg": "red", "bold": True},
    "xp": {"fg": "yellow", "bold": True},
    "note": {"fg": "yellow"},
    "accent": {"fg": "cyan"},
    "bar": {"reverse": True},
}
_SYMBOLS = {
    "passed": ("✓", "ok"),
    "failed": ("✗", "XX"),
    "skipped": ("–", "--"),
    "started": ("◐", ".."),
    "new": ("○", "  "),
    "here": ("▶", ">"),
    "dot": ("·", "|"),
    "full": ("█", "#"),
    "empty": ("░", "."),
    "rule": ("─", "-"),
    "quote": ("│", "|"),
}
# Escape sequences, and the marks that reorder text, would let a message repaint the screen.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR_OR_CHARACTER = re.compile(r"\x1b\[[0-9;]*m|.", re.DOTALL)
_PLAIN = "\x1b[0m"
_WIDEST = 100
_PLAINER = "bugkata-plainer"
_TYPOGRAPHY = str.maketrans("‘’“”«»–—", '\'\'""""--')


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """For a console that lacks a character: the nearest that every console has."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_TYPOGRAPHY)
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode(), error.end


codecs.register_error(_PLAINER, _plainer)


def as_text(text: str) -> str:
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def spaced(*blocks: Lines) -> Lines:
    """The blocks that are not empty, with a blank line between each and the next."""
    lines: Lines = []
    for block in filter(None, blocks):
        lines += ["", *block] if lines else block
    return lines


def width_of(painted: str) -> int:
    """In columns of a terminal, where some characters take two and some none."""
    text = click.unstyle(painted)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def folded(lines: Lines, columns: int) -> Lines:
    """With each line that is too wide going on in the next row, in the same colours."""
    rows = []
    for line in lines:
        if width_of(line) <= columns:
            rows.append(line)
            continue
        row, colours, used = "", "", 0
        for piece in _COLOUR_OR_CHARACTER.findall(line):
            colours += piece if len(piece) > 1 else ""
            if used + width_of(piece) > columns:
                rows.append(row + _PLAIN * bool(colours))
                row, used = colours, 0
            row, used = row + piece, used + width_of(piece)
        rows.append(row)
    return rows


class Style:
    """Styles text for one stream. Each method takes raw text, and returns what is safe to print."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        if isinstance(self.stream, io.TextIOWrapper):
            self.stream.reconfigure(errors=_PLAINER)
        encoding = (self.stream.encoding or "ascii").lower()
        self.is_terminal = self.stream.isatty() and os.environ.get("TERM") != "dumb"
        # The classic Windows console takes any character, but has no glyphs for emoji.
        modern = sys.platform != "win32" or {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ)
        self.fancy = bool(
            self.is_terminal and not os.environ.get("NO_COLOR") and "utf" in encoding and modern
        )

    @property
    def columns(self) -> int:
        return shutil.get_terminal_size().columns if self.is_terminal else _WIDEST

    @property
    def width(self) -> int:
        """The columns that prose may fill."""
        return max(30, min(self.columns, _WIDEST))

    def print(self, lines: Iterable[str]) -> None:
        self.stream.write("".join(f"{line}\n" for line in lines))
        self.stream.flush()

    def paint(self, text: str, role: str = "") -> str:
        text = as_text(text).replace("\n", " ")
        return click.style(text, **_ROLES[role]) if self.fancy and role and text else text

    def symbol(self, name: str, role: str = "") -> str:
        return self.paint(self._glyph(name), role)

    def _glyph(self, name: str) -> str:
        fancy, plain = _SYMBOLS[name]
        return fancy if self.fancy else plain

    def emoji(self, picture: str) -> str:
        return f"{picture} " if self.fancy else ""

    def joined(self, *parts: str) -> str:
        """The parts, which are already painted, with a dot between them."""
        return f" {self.symbol('dot', 'dim')} ".join(part for part in parts if part)

    def bar(self, share: float, length: int = 20, role: str = "good") -> str:
        full = round(share * length)
        # Only none of it looks empty, and only all of it looks full.
        if share > 0:
            full = max(full, 1)
        full = min(full, length if share >= 1 else length - 1)
        filled, rest = self._glyph("full"), self._glyph("empty")
        return self.paint(filled * full, role) + self.paint(rest * (length - full), "dim")

    def wrap(self, text: str, role: str = "", indent: str = "", whole_words: bool = False) -> Lines:
        """Fit prose to a terminal. In a pipe a line stays whole, for whoever searches it."""
        lines = as_text(text).expandtabs(4).split("\n")
        if self.is_terminal:
            room = max(20, self.width - len(click.unstyle(indent)))
            wrapper = textwrap.TextWrapper(
                room, break_on_hyphens=False, break_long_words=not whole_words
            )
            lines = [part for line in lines for part in wrapper.wrap(line) or [""]]
        return [indent + self.paint(line, role) for line in lines]

    def code(self, line: str, margin: str = "") -> Lines:
        """One line of Python after a painted margin, folded where the terminal is too narrow."""
        line = as_text(line).expandtabs(4)
        taken = len(click.unstyle(margin))
        room = max(20, self.columns - taken)
        parts = [line]
        if self.is_terminal and len(line) > room:
            hanging = " " * min(len(line) - len(line.lstrip()) + 4, room // 2)
            parts = textwrap.wrap(line, room, subsequent_indent=hanging, break_on_hyphens=False)
        return [
            (" " * taken if index else margin) + (_highlighted(part) if self.fancy else part)
            for index, part in enumerate(parts)
        ]

    def markdown(self, text: str) -> Lines:
        text = as_text(text).strip()
        if self.fancy:
            return list(_rendered(text, self.width))
        lines = text.split("\n")
        # Without styles, Markdown's own marks show the structure. Only paragraphs are refitted.
        for block in reversed(_blocks(text) if self.is_terminal else ()):
            if block.kind == "paragraph" and "$$" not in block.text:
                parts = re.split(r"(?:  |\\)\n", block.text)
                refitted = [line for part in parts for line in self.wrap(part.replace("\n", " "))]
                lines[block.first - 1 : block.last] = refitted
        return lines


@cache
def _pygments() -> tuple[Any, Any]:
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers.python import PythonLexer

    return PythonLexer(), TerminalFormatter(bg="dark")


@lru_cache(maxsize=2000)
def _highlighted(line: str) -> str:
    from pygments import highlight

    return str(highlight(line, *_pygments())).replace("\n", "")


@lru_cache(maxsize=16)
def _rendered(text: str, width: int) -> tuple[str, ...]:
    from grader.cli.styled_prose import styled_prose

    return tuple(styled_prose(text, width))


def _blocks(text: str) -> "list[Block]":
    from grader.core.lessons.prose import Prose

    return Prose(text).layout.document.children
