"""Fills one column of the instructor's own gradebook, worksheet or roster."""

import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from grader.classroom.gradebooks.comments import with_feedback
from grader.classroom.gradebooks.layout import NUMBER, WHOLE_FILE, no_such_column
from grader.classroom.gradebooks.recognition import SYSTEMS, layout_of
from grader.classroom.gradebooks.teams import read_teams
from grader.classroom.points import require_points
from grader.classroom.roster import Match, Roster, Student, named
from grader.classroom.sheets import folded
from grader.classroom.times import is_day_first, read_time
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.text.language import tr

FILES = tuple(dict.fromkeys([WHOLE_FILE, *(system.upload_name for system in SYSTEMS)]))
"""Every name that `Gradebook.files` may give."""

_EXCUSED = ("ex", "excused", "exempt")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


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
        self._layout = layout = layout_of(path, id_column)
        self.system = layout.system
        layout.choose_column(column)
        self._time_column = self._find_times(time_column)
        self._day_first = is_day_first(row[self._time_column] for row in layout.rows)
        self._given_points = None if points is None else Decimal(str(points))
        self.students = self._read_students()
        for student in self.students:
            self._points_of(student)
        self._roster = Roster(self.system, self.students)
        self._unknown_members: list[str] = []
        if teams:
            by_id, self._unknown_members = read_teams(teams, self._roster)
            for student in self.students:
                student.team = by_id.get(student.id, "")
            self._roster = Roster(self.system, self.students, works_in_teams=True)
        self.strangers: list[str] = []
        """Submissions that match no student."""
        self._ambiguous: list[str] = []
        self._renamed: list[str] = []
        self._mistrusted: list[str] = []
        self._nameless: list[str] = []

    @property
    def ids(self) -> set[str]:
        return {student.id for student in self.students}

    def enter(self, result: Json) -> list[Student]:
        """Give the score to its student or team, and add what the gradebook knows to `result`.

        Returns those whose work it clearly is.
        """
        match, submission = self._trusted_match(result), result["submission"]
        result["in_gradebook"] = bool(match.students) and not match.is_ambiguous
        if not match.students:
            self.strangers.append(submission)
            return []
        for student in match.students:
            student.submissions.append(submission)
            # Two submissions that claim one student are for a person to sort out.
            is_clear = len(student.submissions) == 1 and not match.is_ambiguous
            student.score = result["score"] if result["graded"] and is_clear else None
        first, names = match.students[0], " / ".join(map(named, match.students))
        if match.is_ambiguous:
            self._ambiguous.append(f"{submission}: {names}")
            return []
        if match.is_name_different:
            self._renamed.append(f"{submission}: {names}")
        if match.is_team:
            members = [
                {"id": s.id, "name": s.name, "other_ids": s.other_ids} for s in match.students
            ]
            result |= {"student": first.team, "student_id": "", "other_ids": [], "members": members}
        else:
            result |= {"student": first.name, "student_id": first.id, "other_ids": first.other_ids}
        if (late := self._layout.is_late(first.row)) is not None:
            result["late"] = late
        self._state_the_time(result, match.students)
        return match.students

    def foresee(self, handed_in: Json) -> Match:
        """Those whom this hand-in claims. Nothing is entered."""
        match = self._roster.match(handed_in)
        return Match([]) if self._is_mistrusted(match) else match

    def _is_mistrusted(self, match: Match) -> bool:
        """A team's id in Moodle, or any LMS's id in a roster, may be some student's by chance."""
        return match.is_name_different and self.system != "canvas"

    def loose_ends(self) -> dict[str, list[str]]:
        """What the instructor should know before uploading, by heading."""

        def those(that: Callable[[Student], object]) -> list[str]:
            return [named(each) for each in self.students if that(each)]

        doubts = {
            tr("Left blank, as the name fits several students"): self._ambiguous,
            tr("Marked by id, though the name differs: check these"): self._renamed,
            tr(
                "Left blank, as the id fits but the name does not (for teams, title their column "
                "Group)"
            ): self._mistrusted,
            tr("Left blank, as the gradebook lacks Last Name and First Name"): self._nameless,
            tr("In a team, but no single student of the gradebook"): self._unknown_members,
        }
        return {
            tr("Students with no submission"): those(lambda each: not each.submissions),
            tr("Submissions with no student"): self.strangers,
            tr("Left blank, as several submissions claim them"): those(
                lambda each: len(each.submissions) > 1 and each.score is None
            ),
            tr("Excused, and left so"): those(self.is_excused),
            **{heading: names for heading, names in doubts.items() if names},
        }

    def files(self) -> dict[str, bytes]:
        """By file name, all that goes to the results folder."""
        return {WHOLE_FILE: self.filled(), self._layout.upload_name: self.only_the_marks()}

    def upload(self) -> tuple[str, str]:
        """The name of the file to upload, and advice on it."""
        return self._layout.upload_name, self._layout.advice()

    def only_the_marks(self) -> bytes:
        """The file to upload: if the LMS allows, just the marked students and this column."""
        self.filled()
        return self._layout.upload([student.row for student in self._marked()])

    def filled(self) -> bytes:
        """The instructor's file, with marks and feedback in it and every other byte as it was."""
        layout, mark = self._layout, "," if self._layout.uses_decimal_comma() else "."
        for student in self._marked():
            points = Decimal(str(student.score)) * self._points_of(student)
            rounded = points.quantize(Decimal("0.01"), ROUND_HALF_UP)
            text = f"{rounded:f}".rstrip("0").rstrip(".")
            layout.sheet.put(student.row, layout.column, text.replace(".", mark))
        column = layout.comment_column()
        for student in self.students if column >= 0 else ():
            if student.comment.strip() and not self.is_excused(student):
                layout.before_commenting(student.row)
                cell = with_feedback(student.row.in_full(column), student.comment)
                layout.sheet.put(student.row, column, cell)
        return layout.sheet.to_bytes()

    def _trusted_match(self, result: Json) -> Match:
        match, system = self._roster.match(result), result["system"]
        if self._is_mistrusted(match):
            self._mistrusted.append(f"{result['submission']}: {named(match.students[0])}")
            return Match([])
        is_lost = system == "brightspace" and not match.students
        if is_lost and not any(student.has_a_name for student in self.students):
            self._nameless.append(result["submission"])
        return match

    def _state_the_time(self, result: Json, students: list[Student]) -> None:
        stated = {read_time(each.row[self._time_column], self._day_first) for each in students}
        times = sorted(each.time for each in stated if each.time)
        doubts = sorted(each.doubt for each in stated if each.doubt)
        if len(times) > 1:
            doubts.append(
                tr("The team's members have different times: {times}.", times=", ".join(times))
            )
        if times and not doubts:
            result["handed_in"] = times[0]
        elif doubts and not result.get("handed_in"):
            result |= {"handed_in": None, "time_doubt": doubts[0]}

    def _find_times(self, title: str | None) -> int:
        layout = self._layout
        if not title:
            return layout.time_column()
        allowed = [
            n for n in range(len(layout.titles)) if n not in (layout.id_column, layout.column)
        ]
        found = [n for n in allowed if layout.titles[n] == folded(title)]
        if len(found) != 1:
            choices = [layout.header[n] for n in allowed]
            raise no_such_column(self.path, "--time-column", title, choices)
        return found[0]

    def _marked(self) -> list[Student]:
        return [s for s in self.students if s.score is not None and not self.is_excused(s)]

    def is_excused(self, student: Student) -> bool:
        return student.row[self._layout.column].casefold() in _EXCUSED

    def _read_students(self) -> list[Student]:
        layout = self._layout
        students: dict[str, Student] = {}
        for row in layout.rows:
            id = layout.id_in(row)
            if _ROUNDED_ID.fullmatch(id):
                message = tr(
                    "A spreadsheet has rounded the id {id} in {path}. Export it again.",
                    id=id,
                    path=self.path,
                )
                raise BugkataError(message)
            if id in students:
                raise BugkataError(
                    tr("{path} has the id {id} twice. Export it again.", path=self.path, id=id)
                )
            if id:
                name, others = layout.name_in(row) or id, layout.other_ids_in(row)
                students[id] = Student(id, name, row, other_ids=others, team=layout.team_in(row))
        return list(students.values())

    def _points_of(self, student: Student) -> Decimal:
        if self._given_points is not None:
            return self._given_points
        text = self._layout.points_in(student.row)
        # 1,000 could be one or a thousand.
        if not NUMBER.fullmatch(text) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            raise BugkataError(
                tr(
                    "{path} does not say clearly how many points that column is worth "
                    "(it has {text}). Give them with --points.",
                    path=self.path,
                    text=repr(text),
                )
            )
        return Decimal(text.replace(",", "."))
