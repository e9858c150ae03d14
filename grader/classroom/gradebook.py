"""Fills one column of the instructor's own Canvas gradebook or Moodle worksheet."""

import contextlib
import itertools
import re
from collections.abc import Callable, Collection
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from grader.classroom.class_grader import Result
from grader.classroom.points import require_points
from grader.classroom.roster import Roster, Student
from grader.classroom.sheets import Row, Sheet
from grader.core.errors import BugkataError
from grader.core.text.language import tr

_PARTICIPANT = re.compile(r"[^\W\d][\D]*?(\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_OTHER_IDS = ("sis user id", "sis login id", "id number")
# What Canvas puts between the id and the first assignment.
_ABOUT_THE_STUDENT = ("sis user id", "sis login id", "integration id", "root account", "section")
_STATUS_TITLES = ("status", "statut", "estado", "stato", "estat")
_TEAM_TITLES = ("group", "groupe", "gruppe", "grupo", "gruppo", "groep", "grupp", "grup", "grupa")
# By the title of the first column, which tells the worksheet's language.
_WORDS_FOR_LATE = {"identifier": "late", "identifiant": "retard"}
_EXCUSED = ("ex", "excused")
_HEADER_WITHIN = 10


class Gradebook:
    def __init__(
        self,
        path: Path,
        column: str | None,
        points: float | None = None,
        id_column: str | None = None,
        time_column: str | None = None,
        teams: Path | None = None,
    ) -> None:
        """Read the gradebook, and check all of it before any time is spent on grading."""
        require_points(points)
        self.path = path
        self.system, self._sheet, start, self._id_column = _recognise(path)
        header, *rows = self._sheet.rows[start:]
        self._column = self._find_column(header, column)
        self._given_points = None if points is None else Decimal(str(points))
        self._points_row = next((r for r in rows if self._states_points(r)), None)
        self._header = header
        self._titles = [title.casefold() for title in header.cells]
        self._status_column = self._column_titled(_STATUS_TITLES)
        self.students = self._read_students(rows)
        self._roster = Roster(self.system, self.students)
        for student in self.students:
            self._points_of(student)
        self.strangers: list[str] = []
        """Submissions that match no student."""
        self._ambiguous: list[str] = []
        self._renamed: list[str] = []
        self._mistrusted: list[str] = []

    @property
    def ids(self) -> set[str]:
        return {student.id for student in self.students}

    def enter(self, result: Result) -> list[Student]:
        """Give the score to its student or team, and add what the gradebook knows to `result`.

        Returns those whose work it clearly is.
        """
        match, submission = self._roster.match(result), result["submission"]
        if not match.students:
            self.strangers.append(submission)
            return []
        if match.is_name_different and self.system == "moodle":
            # It may be a team's, whose id is some participant's by chance.
            self._mistrusted.append(f"{submission}: {_named(match.students[0])}")
            self.strangers.append(submission)
            return []
        for student in match.students:
            student.submissions.append(submission)
            # Two submissions that claim one student are for a person to sort out.
            is_clear = len(student.submissions) == 1 and not match.is_ambiguous
            student.score = result["score"] if result["graded"] and is_clear else None
        first, named = match.students[0], " / ".join(map(_named, match.students))
        if match.is_ambiguous:
            self._ambiguous.append(f"{submission}: {named}")
            return []
        if match.is_name_different:
            self._renamed.append(f"{submission}: {named}")
        if match.is_team:
            members = [{"id": each.id, "name": each.name} for each in match.students]
            result |= {"student_id": "", "members": members}
        else:
            result |= {"student": first.name, "student_id": first.id}
        word, status = _WORDS_FOR_LATE.get(self._titles[0]), first.row[self._status_column]
        if self.system == "moodle" and word and status:
            result["late"] = word in re.findall(r"\w+", status.casefold())
        return match.students

    def loose_ends(self) -> dict[str, list[str]]:
        """What the instructor should know before uploading, by heading."""

        def named(that: Callable[[Student], object]) -> list[str]:
            return [_named(each) for each in self.students if that(each)]

        doubts = {
            tr("Left blank, as the name fits several students"): self._ambiguous,
            tr("Marked by id, though the name differs: check these"): self._renamed,
            tr(
                "Left blank, as the id fits but the name does not (for teams, title their column "
                "Group)"
            ): self._mistrusted,
        }
        return {
            tr("Students with no submission"): named(lambda each: not each.submissions),
            tr("Submissions with no student"): self.strangers,
            tr("Left blank, as several submissions claim them"): named(
                lambda each: len(each.submissions) > 1
            ),
            tr("Excused, and left so"): named(self._is_excused),
            **{heading: names for heading, names in doubts.items() if names},
        }

    def files(self) -> dict[str, bytes]:
        """By file name, all that goes to the results folder."""
        extra = {"canvas-upload.csv": self.only_the_marks()} if self.system == "canvas" else {}
        return {"gradebook.csv": self.filled(), **extra}

    def upload(self) -> tuple[str, str]:
        """The name of the file to upload, and advice on it."""
        return "canvas-upload.csv" if self.system == "canvas" else "gradebook.csv", ""

    def only_the_marks(self) -> bytes:
        """For Canvas: the marked students and this column, which can undo no other mark."""
        self.filled()
        about = itertools.takewhile(
            _ABOUT_THE_STUDENT.__contains__, self._titles[self._id_column + 1 :]
        )
        columns = [*range(self._id_column + 1 + len(list(about))), self._column]
        rows = [self._header, *filter(None, [self._points_row]), *(s.row for s in self._marked())]
        return self._sheet.extract(rows, columns)

    def _marked(self) -> list[Student]:
        return [s for s in self.students if s.score is not None and not self._is_excused(s)]

    def _column_titled(self, titles: Collection[str]) -> int:
        return next((index for index, title in enumerate(self._titles) if title in titles), -1)

    def _is_excused(self, student: Student) -> bool:
        return student.row[self._column].casefold() in _EXCUSED

    def filled(self) -> bytes:
        """The instructor's file, with the marks in their cells and every other byte as it was."""
        mark = "," if self._uses_decimal_comma() else "."
        for student in self._marked():
            points = Decimal(str(student.score)) * self._points_of(student)
            rounded = points.quantize(Decimal("0.01"), ROUND_HALF_UP)
            text = f"{rounded:f}".rstrip("0").rstrip(".")
            self._sheet.put(student.row, self._column, text.replace(".", mark))
        return self._sheet.to_bytes()

    def _find_column(self, header: Row, wanted: str | None) -> int:
        def folded(title: str) -> str:
            return " ".join(title.split()).casefold()

        titles = list(map(folded, header.cells))
        # Canvas puts the assignment's id after its title.
        bare = [re.sub(r" \(\d+\)$", "", title) for title in titles]
        # Only Moodle has a column that goes without saying.
        default = "grade" if self.system == "moodle" else None
        name = folded(wanted) if wanted else default
        found = [index for index, title in enumerate(titles) if title == name]
        found = found or [index for index, title in enumerate(bare) if title == name]
        if len(found) == 1 and found[0] > self._id_column:
            return found[0]
        choices = (
            [header[n] for n in found] if len(found) > 1 else header.cells[self._id_column + 1 :]
        )
        raise BugkataError(
            tr(
                "{path} has no single column called {name}. Give --column one of: {choices}",
                path=self.path,
                name=repr(wanted or ""),
                choices="; ".join(choices),
            )
        )

    def _states_points(self, row: Row) -> bool:
        if self.system != "canvas" or row[self._id_column]:
            return False
        return row[0].casefold() == "points possible" or bool(_NUMBER.fullmatch(row[self._column]))

    def _read_students(self, rows: list[Row]) -> list[Student]:
        students: dict[str, Student] = {}
        for row in rows:
            # A spreadsheet may have taken the id for a number.
            id = row[self._id_column].removesuffix(".0")
            if self.system == "moodle":
                id = found[1] if (found := _PARTICIPANT.fullmatch(id)) else ""
            if id in students:
                raise BugkataError(
                    tr("{path} has the id {id} twice. Export it again.", path=self.path, id=id)
                )
            if id:
                others = [row[n] for n, title in enumerate(self._titles) if title in _OTHER_IDS]
                team = row[self._column_titled(_TEAM_TITLES)] if self.system == "moodle" else ""
                students[id] = Student(
                    id, self._name_in(row), row, other_ids=list(filter(None, others)), team=team
                )
        return list(students.values())

    def _name_in(self, row: Row) -> str:
        if self.system == "canvas":
            return ", ".join(row.cells[: self._id_column])
        # For blind marking, Moodle leaves out the column of names.
        is_blind = self._status_column == 1 or self._column <= 2
        return row[0] if is_blind else row[1]

    def _points_of(self, student: Student) -> Decimal:
        if self._given_points is not None:
            return self._given_points
        if self.system == "moodle":
            # Headers are translated, but the maximum always follows the grade.
            text = student.row[self._column + 1]
        else:
            text = self._points_row[self._column] if self._points_row else ""
        # 1,000 could be one or a thousand.
        if not _NUMBER.fullmatch(text) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            raise BugkataError(
                tr(
                    "{path} does not say clearly how many points that column is worth "
                    "(it has {text}). Give them with --points.",
                    path=self.path,
                    text=repr(text),
                )
            )
        return Decimal(text.replace(",", "."))

    def _uses_decimal_comma(self) -> bool:
        near = (row[n] for row in self._sheet.rows for n in (self._column, self._column + 1))
        anywhere = (cell for row in self._sheet.rows for cell in row.cells)
        for cells in (near, anywhere):
            for cell in cells:
                if found := re.fullmatch(r"\d+([.,])\d{1,2}", cell):
                    return found[1] == ","
        return self._sheet.separator == ";"


def _named(student: Student) -> str:
    return f"{student.name} ({student.id})"


def _recognise(path: Path) -> tuple[str, Sheet, int, int]:
    """The system, the sheet, the header's row and the column of the ids."""
    data = path.read_bytes()
    for separator in ",;\t":
        with contextlib.suppress(UnicodeError):
            sheet = Sheet(data, separator)
            rows = [row for row in sheet.rows[: _HEADER_WITHIN * 2] if any(row.cells)]
            for row, following in zip(rows[:_HEADER_WITHIN], [*rows[1:], None], strict=False):
                start = next(n for n, each in enumerate(sheet.rows) if each is row)
                titles = [cell.casefold() for cell in row.cells]
                if len(titles) > 2 and "id" in titles[1:3]:
                    return "canvas", sheet, start, titles.index("id")
                has_participants = following and _PARTICIPANT.fullmatch(following[0])
                if sum(map(bool, titles)) > 3 and has_participants and not re.search(r"\d", row[0]):
                    return "moodle", sheet, start, 0
    raise BugkataError(
        tr(
            "{path} is neither a Canvas gradebook (Student, ID, …) nor a Moodle grading worksheet "
            "(Identifier, …). Export it as CSV, and leave its columns as they are.",
            path=path,
        )
    )
