"""From what the checks found to a mark: whose it is, the late penalty, and any override."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.by_student import ByStudent, labels_for
from grader.classroom.class_grader import Result
from grader.classroom.copies import student_behind
from grader.classroom.gradebook import Gradebook
from grader.classroom.handins import Handin
from grader.classroom.ids import id_key
from grader.classroom.lateness import take_penalty
from grader.classroom.overrides import Override, read_overrides
from grader.classroom.result_fields import has_mark
from grader.classroom.roster import Match, Student, named
from grader.classroom.wording import percent
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.terms import ASSIGNMENT
from grader.core.text.language import tr


class FinalMarks:
    def __init__(
        self,
        assignment: Assignment,
        handins: Sequence[Handin],
        gradebook: Gradebook | None = None,
        overrides: Path | None = None,
    ) -> None:
        """Checks the overrides and extensions, before any time is spent on grading."""
        self._terms = assignment.terms
        self._gradebook = gradebook
        self._overrides = ByStudent(read_overrides(overrides) if overrides else {}, overrides)
        self._extensions = ByStudent(self._terms.extensions, assignment.path / ASSIGNMENT)
        self._seen: set[object] = set()
        self._originals = {_whose(each.path, each.student) for each in handins}
        self._untimed = self._zoneless = 0
        self._overridden: dict[str, Override] = {}
        self.personal: list[tuple[Student, Override]] = []
        """The overrides that no hand-in's feedback tells of: members', and absent students'."""
        students = gradebook.students if gradebook else []
        self._listed_ids = {id_key(id) for each in students for id in _ids_of(each)}
        self._claims: Counter[str] = Counter()
        everyone = [(named(each), _ids_of(each)) for each in students]
        self._absent_teams = {each.team for each in students if each.team}
        for handed_in in map(_identity, handins):
            match = gradebook.foresee(handed_in) if gradebook else Match([])
            self._claims.update(each.id for each in match.students)
            match = Match([]) if match.is_ambiguous else match
            self._absent_teams -= {each.team for each in match.students}
            labels = self._labels_of(handed_in, match.students, match.is_team)
            everyone.append((_owner(handed_in, match), labels))
            if override := self._overrides.of(labels):
                self._note_override(match.students, override, overrides)
        everyone += [(f"team:{team}", _names_of(team)) for team in sorted(self._absent_teams)]
        self._overrides.require_one_each(everyone)
        self._extensions.require_one_each(everyone)

    def _note_override(
        self, students: list[Student], override: Override, source: Path | None
    ) -> None:
        """That of a hand-in. Where a student has two, only one may have a mark."""
        for student in students:
            earlier = self._overridden.get(student.id)
            if earlier and len({earlier.score, override.score} - {None}) > 1:
                message = tr(
                    "{path} gives two marks to the hand-ins of {student}. Keep one.",
                    path=source,
                    student=named(student),
                )
                raise BugkataError(message)
            if not earlier or earlier.score is None:
                self._overridden[student.id] = override

    def settle(self, result: Result) -> list[Student] | None:
        """Make `result` final, and return the gradebook's students whose work it is.

        None if another hand-in claims one of them too, as its feedback may then be a stranger's.
        """
        handed_in = dict(result)
        students = self._gradebook.enter(result) if self._gradebook else []
        is_team = "members" in result
        labels = self._labels_of(handed_in, students, is_team)
        result |= {
            "earned": result["score"],
            **dict.fromkeys(("due", "days_late", "override")),
            "extended": False,
            "excused": bool(students) and all(map(self._is_excused, students)),
            "penalty": 0,
            "is_repeat": self._is_repeat(result, students),
        }
        if self._terms.due:
            # A team hands in once, so one member's extension is the team's.
            everyone = [labels, *(map(_ids_of, students) if is_team else ())]
            extensions = list(filter(None, map(self._extensions.of, everyone)))
            due = max(extensions, default=self._terms.due)
            take_penalty(result, due, self._terms.late_per_day, bool(extensions))
            time = result["handed_in"]
            self._untimed += not time
            self._zoneless += bool(time) and not re.search(r"T.*[-+Z]", time)
        if override := self._overrides.of(labels):
            _apply(override, result)
        for student in students:
            if student.score is not None:
                student.score = result["score"]
        for member, student in zip(result.get("members", ()), students, strict=False):
            member |= {"score": result["score"] if has_mark(result) else None, "override": None}
            member["excused"] = self._is_excused(student)
            if own := self._overrides.of(_ids_of(student)):
                _apply(own, member)
        return None if any(self._claims[each.id] > 1 for each in students) else students

    def finish(self) -> None:
        """Enter the overrides in the gradebook: also where no hand-in, or two, stand behind one."""
        for student in self._gradebook.students if self._gradebook else ():
            of_the_hand_in = self._overridden.get(student.id)
            own = self._overrides.of(_ids_of(student))
            if student.team in self._absent_teams:
                own = _over(self._overrides.of(_names_of(student.team)), own)
            if own and own is not of_the_hand_in:
                self.personal.append((student, own))
            for override in filter(None, [of_the_hand_in, own]):
                student.score = student.score if override.score is None else override.score
                told = [each for each in override.in_words() if each not in student.comment]
                student.comment = "\n".join([*told, student.comment]).strip()

    def loose_ends(self) -> dict[str, list[str]]:
        found = {
            tr("Have a page of their own in feedback/ with your override, to pass on"): [
                named(student) + ("" if each.score is None else f": {percent(each.score)}")
                for student, each in self.personal
            ],
            tr("Overrides that fit no student, and change nothing"): self._overrides.unused,
            tr("Extensions that fit no student, and change nothing"): self._extensions.unused,
        }
        return {heading: names for heading, names in found.items() if names}

    def about_times(self) -> list[str]:
        """How the deadline was applied."""
        if not (self._terms.due and self._terms.late_per_day):
            return []
        notes = {
            tr(
                "Hand-ins for which the LMS states no time, and which get no penalty: {n}.",
                n=self._untimed,
            ): self._untimed,
            tr(
                "The LMS's times have no time zone, and are read as in the deadline's ({zone}).",
                zone=self._terms.due.tzname(),
            ): self._zoneless,
        }
        return [note for note, count in notes.items() if count]

    def _is_excused(self, student: Student) -> bool:
        return bool(self._gradebook and self._gradebook.is_excused(student))

    def _labels_of(self, handed_in: Json, students: list[Student], is_team: bool) -> list[str]:
        """An id of the gradebook's stands for its student alone, and not for their team."""
        names = [handed_in[name] for name in ("student_id", "student", "submission", "path")]
        labels = [each for each in names if id_key(each) not in self._listed_ids]
        if is_team:
            return labels + _names_of(students[0].team)
        return labels + (_ids_of(students[0]) if students else [])

    def _is_repeat(self, result: Result, students: list[Student]) -> bool:
        if students:
            return all(len(each.submissions) > 1 for each in students)
        original = _whose(result["path"], student_behind(result["student"]))
        # "Sam (1)" and "Sam (2)" alone may be two people.
        own = original if original in self._originals else _whose(result["path"], result["student"])
        whose = (result["system"], result["student_id"], own[1]) if result["system"] else own
        is_repeat = whose in self._seen
        self._seen.add(whose)
        return is_repeat


def _apply(override: Override, marked: Json) -> None:
    marked["override"] = override._asdict()
    if override.score is not None:
        marked["score"] = override.score


def _over(teams: Override | None, own: Override | None) -> Override | None:
    if not (teams and own):
        return teams or own
    score = teams.score if own.score is None else own.score
    return Override(score, f"{teams.comment}\n{own.comment}".strip())


def _whose(path: str, student: str) -> tuple[str, str]:
    """Namesakes in two folders may be two people."""
    return os.path.dirname(path), student.casefold()


def _ids_of(student: Student) -> list[str]:
    return labels_for([student.id, *student.other_ids])


def _names_of(team: str) -> list[str]:
    return [team, f"team:{team}"]


def _owner(handed_in: Json, match: Match) -> str:
    if match.is_team:
        return f"team:{match.students[0].team}"
    return named(match.students[0]) if match.students else str(handed_in["path"])


def _identity(handin: Handin) -> Json:
    names = ("student", "student_id", "submission", "path", "system")
    return {name: getattr(handin, name) for name in names}
