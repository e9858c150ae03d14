"""The marks and comments that an instructor gives in place of the checks'."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.classroom.sheets import Row, sheets_in
from grader.classroom.wording import percent
from grader.core.errors import BugkataError
from grader.core.text.language import tr

COLUMNS = ("student", "percent", "comment")

_PERCENT = re.compile(r"(\d+(?:[.,]\d+)?)\s*(%?)")


class Override(NamedTuple):
    score: float | None
    """None for a comment alone."""
    comment: str

    def in_words(self) -> list[str]:
        """For the student."""
        lines = [tr("Your instructor writes: {text}", text=self.comment)] if self.comment else []
        if self.score is not None:
            lines.insert(0, tr("Your instructor set the mark to {mark}.", mark=percent(self.score)))
        return lines


def read_overrides(path: Path) -> dict[str, Override]:
    """By student, as the instructor names them."""
    overrides: dict[str, Override] = {}
    for number, (student, mark, comment) in _rows(path):
        place = tr("{path}, row {n}", path=path, n=number)
        if not student:
            raise BugkataError(tr("{place} names no student. Give their id.", place=place))
        if student in overrides:
            raise BugkataError(
                tr("{place} names {student} again. Keep one row.", place=place, student=student)
            )
        if mark or comment:
            overrides[student] = Override(_score(mark, place) if mark else None, comment)
    return overrides


def _score(text: str, place: str) -> float:
    found = _PERCENT.fullmatch(text)
    value = float(found[1].replace(",", ".")) if found else -1
    # A spreadsheet may have turned 85% into 0.85.
    if found and 0 <= value <= 100 and (found[2] or not 0 < value <= 1):
        return round(value / 100, 12)
    raise BugkataError(
        tr(
            "{place} has {text} for a mark. Give a percentage from 0 to 100, such as 85%.",
            place=place,
            text=repr(text),
        )
    )


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with its number, and its cells in the order of `COLUMNS`."""
    for sheet in sheets_in(path.read_bytes()):
        filled = [(number, row) for number, row in enumerate(sheet.rows, 1) if any(row.cells)]
        if not filled:
            return []
        for index, (_, header) in enumerate(filled):
            titles = [cell.casefold() for cell in header.cells]
            if all(titles.count(name) == 1 for name in COLUMNS):
                return [(n, _cells(path, n, row, titles)) for n, row in filled[index + 1 :]]
    raise BugkataError(
        tr(
            "{path} lacks the columns {columns}. Save it as CSV, with those in its first row.",
            path=path,
            columns=", ".join(COLUMNS),
        )
    )


def _cells(path: Path, number: int, row: Row, titles: list[str]) -> list[str]:
    has_open_quote = any(cell.lstrip().startswith('"') and cell.count('"') % 2 for cell in row.raw)
    if any(row.cells[len(titles) :]) or has_open_quote:
        raise BugkataError(
            tr(
                '{place} does not fit the columns. Put a cell that has a comma in "quotes".',
                place=tr("{path}, row {n}", path=path, n=number),
            )
        )
    return [row[titles.index(name)] for name in COLUMNS]
