"""Finds the students of a gradebook to whom a submission belongs."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.class_grader import Result
from grader.classroom.sheets import Row


@dataclass
class Student:
    id: str
    name: str
    row: Row
    submissions: list[str] = field(default_factory=list)
    score: float | None = None
    other_ids: list[str] = field(default_factory=list)
    """Such as a login, by which a plain file may be named."""
    team: str = ""
    comment: str = ""
    """Their feedback, as plain text."""


class Match(NamedTuple):
    students: list[Student]
    is_team: bool = False
    is_name_different: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return len(self.students) > 1 and not self.is_team


class Roster:
    def __init__(self, system: str, students: list[Student]) -> None:
        self._system = system
        self._by_id = {student.id: student for student in students}
        self._by_label: dict[str, list[Student]] = {}
        self._by_team: dict[str, list[Student]] = {}
        for student in students:
            for label in {_as_a_number(each) for each in (student.id, *student.other_ids)}:
                self._by_label.setdefault(label, []).append(student)
            if student.team:
                self._by_team.setdefault(_letters(student.team), []).append(student)

    def match(self, result: Result) -> Match:
        """By id, or by team. A person's name only ever confirms a match, or casts doubt on it."""
        if not result["system"]:
            return Match(self._labelled(result["student"]))
        if result["system"] != self._system:
            return Match([])
        sender, student = result["student"], self._by_id.get(result["student_id"])
        # A team's folder has the team's id, which may be some participant's too.
        if members := self._members_of(sender):
            return Match(members, is_team=len({each.team for each in members}) == 1)
        if not student:
            return Match([])
        return Match([student], is_name_different=not self._names_agree(sender, student))

    def _members_of(self, sender: str) -> list[Student]:
        """Those in each team that Moodle may have written as `sender`."""
        alike = self._by_team.get(_letters(sender), [])
        return [each for each in alike if _as_a_folder(each.team) == _as_a_folder(sender)] or alike

    def _labelled(self, label: str) -> list[Student]:
        found = self._by_label.get(_as_a_number(label), [])
        # Zeros in front tell two ids apart only where the gradebook has kept them.
        exact = [each for each in found if label in (each.id, *each.other_ids)]
        return exact if exact and label.startswith("0") else found

    def _names_agree(self, sender: str, student: Student) -> bool:
        if re.match(r"anon ", sender):
            return True
        if self._system != "moodle":
            return _is_made_of(sender, student.name, wholly=False)
        # Moodle writes the whole name, after the group's for a student who hands in alone.
        after_a_dash = [sender[found.end() :] for found in re.finditer("-", sender)]
        return any(_is_made_of(each, student.name, wholly=True) for each in (sender, *after_a_dash))


def _is_made_of(written: str, name: str, wholly: bool) -> bool:
    """Whether `written` holds only words of `name`, in any order; with `wholly`, all of them."""
    rest = _letters(written)
    words = [_letters(word) for word in name.replace(",", " ").split()]
    for word in sorted((each for each in words if not each.isdigit()), key=len, reverse=True):
        if wholly and word not in rest:
            return False
        rest = rest.replace(word, "", 1)
    return not any(map(str.isalpha, rest))


def _as_a_number(label: str) -> str:
    """An id as it is after a spreadsheet has taken it for a number."""
    number = re.fullmatch(r"0*(\d+)(?:\.0+)?", label)
    return number[1] if number else label.casefold()


def _as_a_folder(name: str) -> str:
    """A name without the signs that Moodle drops from a folder's."""
    return re.sub(r"""[\s_&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))


def _letters(name: str) -> str:
    """A name without the case, accents, spaces and signs that an LMS may drop from a file's."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()
