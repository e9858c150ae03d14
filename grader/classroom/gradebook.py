"""Fills one column of the instructor's own Canvas gradebook or Moodle worksheet."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from grader.classroom.class_grader import Result
from grader.classroom.sheets import Row, Sheet
from grader.core.errors import BugkataError
from grader.core.text.language import tr

_PARTICIPANT = re.compile(r"[^\W\d][\D]*?(\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_OTHER_IDS = ("sis user id", "sis login id", "id number")
_EXCUSED = ("ex", "excused")
_HEADER_WITHIN = 10


@dataclass
class Student:
    id: str
    name: str
    row: Row
    submissions: list[str] = field(default_factory=list)
    score: float | None = None


class Gradebook:
    def __init__(self, path: Path, column: str | None, points: float | None = None) -> None:
        """Read the gradebook, and check all of it before any time is spent on grading."""
        self.path = path
        self.system, self._sheet, start, self._id_column = _recognise(path)
        header, *rows = self._sheet.rows[start:]
        self._column = self._find_column(header, column)
        self._given_points = None if points is None else Decimal(str(points))
        self._points_row = next((r for r in rows if self._states_points(r)), None)
        self.students = self._read_students(rows)
        self._by_id = {student.id: student for student in self.students}
        self._by_other_id = {
            student.row[index].casefold(): student
            for index, title in enumerate(header.cells)
            for student in self.students
            if title.casefold() in _OTHER_IDS and student.row[index]
        }
        self._status_column = next(
            (n for n, title in enumerate(header.cells) if title.casefold() in ("status", "statut")),
            -1,
        )
        for student in self.students:
            self._points_of(student)
        self.strangers: list[str] = []
        """Submissions that match no student."""

    @property
    def ids(self) -> set[str]:
        return set(self._by_id)

    def enter(self, result: Result) -> None:
        """Match by id, never by name, and add what the gradebook knows to `result`."""
        if result["system"]:
            student = (
                self._by_id.get(result["student_id"]) if result["system"] == self.system else None
            )
        else:
            label = result["student"]
            student = self._by_id.get(label) or self._by_other_id.get(label.casefold())
        if student is None:
            self.strangers.append(result["submission"])
            return
        student.submissions.append(result["submission"])
        # Two submissions that claim one student are for a person to sort out.
        student.score = (
            result["score"] if result["graded"] and len(student.submissions) == 1 else None
        )
        result |= {"student": student.name, "student_id": student.id}
        if self.system == "moodle" and (status := student.row[self._status_column]):
            result["late"] = bool(re.search(r"\b(late|retard)\b", status, re.IGNORECASE))

    def loose_ends(self) -> dict[str, list[str]]:
        """What the instructor should know before uploading, by heading."""

        def named(that: Callable[[Student], object]) -> list[str]:
            return [f"{each.name} ({each.id})" for each in self.students if that(each)]

        return {
            tr("Students with no submission"): named(lambda each: not each.submissions),
            tr("Submissions with no student"): self.strangers,
            tr("Left blank, as several submissions claim them"): named(
                lambda each: len(each.submissions) > 1
            ),
            tr("Excused, and left so"): named(self._is_excused),
        }

    def _is_excused(self, student: Student) -> bool:
        return student.row[self._column].casefold() in _EXCUSED

    def filled(self) -> bytes:
        mark = "," if self._uses_decimal_comma() else "."
        for student in self.students:
            if student.score is not None and not self._is_excused(student):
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
                names = row.cells[: self._id_column] if self.system == "canvas" else [row[1]]
                students[id] = Student(id, ", ".join(names), row)
        return list(students.values())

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
