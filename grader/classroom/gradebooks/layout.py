"""Where a gradebook keeps its ids, names and marks. Each system says how it departs from this."""

import re
from collections.abc import Collection
from pathlib import Path

from grader.classroom.ids import plain_id
from grader.classroom.sheets import Row, Sheet, folded
from grader.core.errors import BugkataError
from grader.core.text.language import tr

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
WHOLE_FILE = "gradebook.csv"

OTHER_IDS = (
    *("sis user id", "sis login id", "id number", "student id", "orgdefinedid", "org defined id"),
    *("username", "user name", "login", "email", "e-mail", "email address"),
    *("numéro d'identification", "matricule", "nom d'utilisateur", "courriel"),
    "adresse de courriel",
)
_FIRST_NAMES = ("first name", "firstname", "first_name", "given name", "prénom")
_LAST_NAMES = ("last name", "lastname", "last_name", "surname", "family name", "nom de famille")
_WHOLE_NAMES = ("full name", "name", "student name", "student", "nom complet", "nom", "étudiant")


class Layout:
    system = ""
    default_column = ""
    upload_name = WHOLE_FILE
    after_the_title = r"\Z"
    """A pattern for what the LMS adds to the title that the instructor gave a column."""

    def __init__(self, path: Path, sheet: Sheet, header: Row, id_column: int) -> None:
        self.path = path
        self.sheet = sheet
        self.header = header
        self.id_column = id_column
        self.titles = header.titles
        self.rows = sheet.below(header)
        self.column = -1
        """That of the marks."""
        self._name_columns = self._find_names()
        self._other_id_columns = [n for n, title in enumerate(self.titles) if title in OTHER_IDS]

    @classmethod
    def id_column_in(cls, sheet: Sheet, header: Row) -> int:
        """Negative unless `header` is this system's."""
        return -1

    def choose_column(self, wanted: str | None) -> None:
        name = folded(wanted or self.default_column)
        bare = [re.sub(self.after_the_title, "", title) for title in self.titles]
        found = [index for index, title in enumerate(self.titles) if title == name]
        found = found or [index for index, title in enumerate(bare) if title == name]
        allowed = self.columns_for_marks()
        if not name or len(found) != 1 or found[0] not in allowed:
            choices = found if name and len(found) > 1 else allowed
            raise no_such_column(self.path, "--column", wanted, [self.header[n] for n in choices])
        self.column = found[0]

    def columns_for_marks(self) -> list[int]:
        return list(range(self.id_column + 1, len(self.titles)))

    def column_titled(self, titles: Collection[str]) -> int:
        return next((index for index, title in enumerate(self.titles) if title in titles), -1)

    def id_in(self, row: Row) -> str:
        """Empty for a row that is no student's."""
        return plain_id(row[self.id_column])

    def other_ids_in(self, row: Row) -> list[str]:
        ids = (plain_id(row[n]) for n in self._other_id_columns if n != self.id_column)
        return list(dict.fromkeys(filter(None, ids)))

    def name_in(self, row: Row) -> str:
        return " ".join(filter(None, (row[n] for n in self._name_columns)))

    def team_in(self, row: Row) -> str:
        return ""

    def points_in(self, row: Row) -> str:
        """What the file says that full marks are."""
        return ""

    def is_late(self, row: Row) -> bool | None:
        return None

    def time_column(self) -> int:
        return -1

    def comment_column(self) -> int:
        """The column that the LMS shows to the student as HTML."""
        return -1

    def before_commenting(self, row: Row) -> None:
        """Change whatever else a comment in `row` needs."""

    def uses_decimal_comma(self) -> bool:
        near = (row[n] for row in self.sheet.rows for n in (self.column, self.column + 1))
        anywhere = (cell for row in self.sheet.rows for cell in row.cells)
        for cells in (near, anywhere):
            for cell in cells:
                if found := re.fullmatch(r"\d+([.,])\d{1,2}", cell):
                    return found[1] == ","
        return self.sheet.separator == ";"

    def upload(self, marked: list[Row]) -> bytes:
        """The file for the LMS, once the marks are in the sheet."""
        return self.sheet.to_bytes()

    def advice(self) -> str:
        return tr("It is your own file, with only that column filled.")

    def _find_names(self) -> list[int]:
        first, last, whole = map(self.column_titled, (_FIRST_NAMES, _LAST_NAMES, _WHOLE_NAMES))
        # Beside "Prénom", "Nom" is the last name.
        last = self.column_titled(("nom", "name")) if first >= 0 and last < 0 else last
        return [first, last] if min(first, last) >= 0 else [whole]


def no_such_column(path: Path, option: str, name: str | None, titles: list[str]) -> BugkataError:
    return BugkataError(
        tr(
            "{path} has no single column called {name}. Give {option} one of: {choices}",
            path=path,
            name=repr(name or ""),
            option=option,
            choices="; ".join(filter(None, titles)),
        )
    )


def only_these_marks(system: str) -> str:
    return tr(
        "It holds only these marks. {path} has every column of your export, and so would undo "
        "marks that were entered in {system} since.",
        path=WHOLE_FILE,
        system=system,
    )
