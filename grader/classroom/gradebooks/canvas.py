"""The CSV export of Canvas's gradebook."""

import itertools
from functools import cached_property

from grader.classroom.gradebooks.layout import NUMBER, Layout, only_these_marks
from grader.classroom.sheets import Row, Sheet

# What Canvas puts between the id and the first assignment.
_ABOUT_THE_STUDENT = ("sis user id", "sis login id", "integration id", "root account", "section")


class Canvas(Layout):
    system = "canvas"
    upload_name = "canvas-upload.csv"
    after_the_title = r" \(\d+\)$"

    @classmethod
    def id_column_in(cls, sheet: Sheet, header: Row) -> int:
        titles = header.titles
        return titles.index("id") if len(titles) > 2 and "id" in titles[1:3] else -1

    def name_in(self, row: Row) -> str:
        return ", ".join(row.cells[: self.id_column])

    def points_in(self, row: Row) -> str:
        return self._points_row[self.column] if self._points_row else ""

    def upload(self, marked: list[Row]) -> bytes:
        after_the_id = self.titles[self.id_column + 1 :]
        about = list(itertools.takewhile(_ABOUT_THE_STUDENT.__contains__, after_the_id))
        columns = [*range(self.id_column + 1 + len(about)), self.column]
        rows = [self.header, *filter(None, [self._points_row]), *marked]
        return self.sheet.extract(rows, columns)

    def advice(self) -> str:
        return only_these_marks("Canvas")

    @cached_property
    def _points_row(self) -> Row | None:
        for row in self.rows:
            has_points = row[0].casefold() == "points possible" or NUMBER.fullmatch(
                row[self.column]
            )
            if has_points and not row[self.id_column]:
                return row
        return None
