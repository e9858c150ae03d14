"""Any CSV file with a row for each student, whose column of ids the instructor names."""

from grader.classroom.gradebooks.layout import Layout
from grader.classroom.sheets import folded
from grader.core.errors import BugkataError
from grader.core.text.language import tr


class AnyRoster(Layout):
    system = "roster"

    def columns_for_marks(self) -> list[int]:
        taken = {self.id_column, *self._name_columns, *self._other_id_columns}
        return [n for n in range(len(self.titles)) if n not in taken]

    def choose_column(self, wanted: str | None) -> None:
        title = (wanted or "").strip()
        if not title:
            raise BugkataError(
                tr(
                    "Name the column for the marks with --column. If {path} lacks it, it is added.",
                    path=self.path,
                )
            )
        if folded(title) in self.titles:
            super().choose_column(title)
        elif self.sheet.can_hold(title):
            self._add_column(title)
        else:
            raise BugkataError(
                tr(
                    "The encoding of {path} cannot hold the title {title}. Save it as CSV UTF-8.",
                    path=self.path,
                    title=repr(title),
                )
            )

    def _add_column(self, title: str) -> None:
        # A row may hold a remark beyond the last title.
        self.column = max(len(row.raw) for row in (self.header, *self.rows))
        self.sheet.put(self.header, self.column, title)
        for row in self.rows:
            self.sheet.put(row, self.column, "")
