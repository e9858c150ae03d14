"""Finds the students of a gradebook to whom a submission belongs."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.ids import id_key
from grader.classroom.sheets import Row
from grader.core.checks.report import Json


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

    @property
    def has_a_name(self) -> bool:
        """A gradebook may have no names. The id then stands for one."""
        return self.name != self.id


def named(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.has_a_name else student.id


class Match(NamedTuple):
    students: list[Student]
    is_team: bool = False
    is_name_different: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return len(self.students) > 1 and not self.is_team


class Roster:
    def __init__(self, system: str, students: list[Student], works_in_teams: bool = False) -> None:
        """With `works_in_teams`, what any member hands in is the whole team's."""
        self.system = system
        self._works_in_teams = works_in_teams
        self._by_id = {student.id: student for student in students}
        self._by_label: dict[str, list[Student]] = {}
        self._by_name: dict[tuple[str, ...], list[Student]] = {}
        self._by_team: dict[str, list[Student]] = {}
        for student in students:
            for label in {id_key(each) for each in (student.id, *student.other_ids)}:
                self._by_label.setdefault(label, []).append(student)
            if student.has_a_name:
                self._by_name.setdefault(_words(student.name), []).append(student)
            if student.team:
                self._by_team.setdefault(_letters(student.team), []).append(student)

    def match(self, result: Json) -> Match:
        """By id, or by team. Except in Brightspace, a name only confirms a match or casts doubt."""
        system, sender, id = result["system"], result["student"], result["student_id"]
        if system and self.system not in (system, "roster"):
            return Match([])
        # A team's folder has the team's id, which may be some participant's too.
        if system == "moodle" and (members := self._members_of(sender)):
            return _as_a_team(members)
        if system in ("canvas", "moodle"):
            match = self._by_number(system, sender, id)
        elif system == "brightspace":
            match = Match(self._named(sender))
        else:
            match = Match(self.labelled(id if system else sender))
        if not self._works_in_teams:
            return match
        # Canvas's id is always a member's, and so says more than the team's name.
        team = "" if system == "canvas" else id if system == "blackboard" else sender
        return self._with_the_team(match, team)

    def with_id(self, id: str) -> list[Student]:
        return [self._by_id[id]] if id in self._by_id else []

    def _by_number(self, system: str, sender: str, id: str) -> Match:
        students = self.labelled(id) if self.system == "roster" else self.with_id(id)
        if len(students) != 1:
            return Match(students)
        return Match(students, is_name_different=not self._names_agree(system, sender, students[0]))

    def _named(self, sender: str) -> list[Student]:
        """For Brightspace, where a school may put the username or the id before the name."""
        label, _, name = sender.partition(" ")
        labelled = [
            each
            for each in self.labelled(label)
            if not each.has_a_name or _words(name) == _words(each.name)
        ]
        # A first name may be somebody's username, so without names there must be more to it.
        sure = [each for each in labelled if each.has_a_name or len(_words(name)) > 1]
        return sure or self._by_name.get(_words(sender), [])

    def _with_the_team(self, match: Match, team: str) -> Match:
        """`team` is what the submission is called, which may be a team's name."""
        named = self._members_of(team) or self._members_of(team.partition(" - ")[0])
        if outsiders := [each for each in match.students if named and each not in named]:
            return Match([*named, *outsiders])
        if named:
            return _as_a_team(named)
        if len(match.students) != 1 or not match.students[0].team:
            return match
        own = match.students[0].team
        members = [each for each in self._by_team[_letters(own)] if each.team == own]
        # The student whose name is in doubt comes first, to be named in the summary.
        members.sort(key=lambda each: match.is_name_different and each is not match.students[0])
        return match._replace(students=members, is_team=True)

    def _members_of(self, sender: str) -> list[Student]:
        """Those in each team that Moodle may have written as `sender`."""
        alike = self._by_team.get(_letters(sender), []) if sender else []
        return [each for each in alike if _as_a_folder(each.team) == _as_a_folder(sender)] or alike

    def labelled(self, label: str) -> list[Student]:
        found = self._by_label.get(id_key(label), [])
        # Zeros in front tell two ids apart only where the gradebook has kept them.
        exact = [each for each in found if label in (each.id, *each.other_ids)]
        return exact if exact and label.startswith("0") else found

    def _names_agree(self, system: str, sender: str, student: Student) -> bool:
        if re.match(r"anon ", sender):
            return True
        if system == "canvas":
            # For a group's work, Canvas writes the group's name.
            is_their_teams = bool(student.team) and _letters(sender) == _letters(student.team)
            is_theirs = not student.has_a_name or _is_made_of(sender, student.name, wholly=False)
            return is_theirs or is_their_teams
        # Moodle writes the whole name, after the group's for a student who hands in alone.
        after_a_dash = [sender[found.end() :] for found in re.finditer("-", sender)]
        return any(_is_made_of(each, student.name, wholly=True) for each in (sender, *after_a_dash))


def _as_a_team(members: list[Student]) -> Match:
    return Match(members, is_team=len({each.team for each in members}) == 1)


def _words(name: str) -> tuple[str, ...]:
    """Those of a name, whichever of them comes first."""
    return tuple(sorted(filter(None, map(_letters, name.replace(",", " ").split()))))


def _is_made_of(written: str, name: str, wholly: bool) -> bool:
    """Whether `written` holds only words of `name`, in any order; with `wholly`, all of them."""
    rest = _letters(written)
    words = [_letters(word) for word in name.replace(",", " ").split()]
    for word in sorted((each for each in words if not each.isdigit()), key=len, reverse=True):
        if wholly and word not in rest:
            return False
        rest = rest.replace(word, "", 1)
    return not any(map(str.isalpha, rest))


def _as_a_folder(name: str) -> str:
    """A name without the signs that Moodle drops from a folder's."""
    return re.sub(r"""[\s_&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))


def _letters(name: str) -> str:
    """A name without the case, accents, spaces and signs that an LMS may drop from a file's."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()
