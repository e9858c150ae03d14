"""Finds each student across the weeks: by login, by a lasting id, and last by a unique name."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.classroom.ids import id_key
from grader.classroom.term.weeks import Entry, Week

Match = Literal["id", "name", "namesake"]
"""A "namesake" may be the same person as another row, and is kept apart from it."""

_LASTING_IDS = ("canvas", "blackboard")


@dataclass(eq=False)
class Person:
    entries: dict[int, Entry]
    """By the index of each week that lists them."""
    logins: set[str] = field(default_factory=set)
    """Also emails and SIS ids."""
    ids: dict[str, str] = field(default_factory=dict)
    """Those that last from week to week, by system."""
    match: Match = "id"

    @property
    def name(self) -> str:
        """A gradebook's spelling, if there is one, and not that of a file's name."""
        latest_first = [self.entries[n] for n in sorted(self.entries, reverse=True)]
        best = max(latest_first, key=lambda e: (bool(e.other_ids), " " in e.name, bool(e.id)))
        return best.name or best.id

    @property
    def id(self) -> str:
        """The one that best tells them from a namesake."""
        entries = [self.entries[n] for n in sorted(self.entries, reverse=True)]
        lasting = (each.id for each in entries if id_key(each.id) in self.ids.values())
        others = (other for each in entries for other in each.other_ids)
        return next(itertools.chain(lasting, others), entries[0].id)

    @property
    def known_as(self) -> set[str]:
        return {*self.logins, *self.ids.values()}

    def shares_a_week_with(self, other: "Person") -> bool:
        return not self.entries.keys().isdisjoint(other.entries)

    def is_surely_not(self, other: "Person") -> bool:
        has_another_id = any(other.ids.get(system, id) != id for system, id in self.ids.items())
        return has_another_id or self.shares_a_week_with(other)


def people_in(weeks: Sequence[Week]) -> list[Person]:
    lasting = _weeks_with_lasting_ids(weeks)
    people = [
        _person(index, entry, week.system if index in lasting else None)
        for index, week in enumerate(weeks)
        for entry in week.entries
    ]
    people = _joined(people, lambda person: person.logins, Person.shares_a_week_with)
    people = _joined(people, _ids)
    known = {id for person in people for id in person.known_as}
    labels = {label for person in people for label in _labels(person, known)}
    people = _joined(people, lambda person: {*_labels(person, known), *labels & person.known_as})
    return _joined_by_name(people)


def _weeks_with_lasting_ids(weeks: Sequence[Week]) -> set[int]:
    """Moodle numbers its participants anew for each assignment.

    Of other ids, those last that mostly come back under the same name.
    """
    pairs = [{(id_key(e.id), _plain_name(e.name)) for e in w.entries if e.id} for w in weeks]
    by_pair = Counter(pair for week in pairs for pair in week)
    by_id = Counter(id for week in pairs for id, _ in week)

    def lasts(week: Week, own: set[tuple[str, str]]) -> bool:
        agree = [by_pair[pair] > 1 for pair in own if by_id[pair[0]] > 1]
        return week.system in _LASTING_IDS or 2 * sum(agree) > len(agree)

    return {n for n, week in enumerate(weeks) if week.system != "moodle" and lasts(week, pairs[n])}


def _person(week: int, entry: Entry, lasting_in: str | None) -> Person:
    person = Person({week: entry}, set(map(id_key, entry.other_ids)))
    # Canvas makes up an id for anonymous marking.
    if entry.id and lasting_in is not None and entry.name != f"anon {entry.id}":
        person.ids[lasting_in] = id_key(entry.id)
    return person


def _ids(person: Person) -> Iterable[str]:
    """The same number in two systems is one person's only if the name agrees."""
    yield from (f"{system}:{id}" for system, id in person.ids.items())
    for name in {_plain_name(entry.name) for entry in person.entries.values()}:
        # One system may give a login, and another the email that begins with it.
        yield from (f"{id.partition('@')[0]} {name}" for id in person.known_as)


def _labels(person: Person, known: set[str]) -> Iterable[str]:
    """What may be a login or an id: a roster's id, or what a plain file was named after."""
    for entry in person.entries.values():
        label = id_key(entry.id or entry.name)
        if not entry.id.isdecimal() and (label in known or re.fullmatch(r"\S*[\d@]\S*", label)):
            yield label


def _sharing(
    people: list[Person], keys_of: Callable[[Person], Iterable[str]]
) -> list[list[Person]]:
    found: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for key in sorted(set(keys_of(person))):
            found[key].append(person)
    return [group for group in found.values() if len(group) > 1]


def _joined(
    people: list[Person],
    keys_of: Callable[[Person], Iterable[str]],
    differ: Callable[[Person, Person], bool] = Person.is_surely_not,
) -> list[Person]:
    """A key that several people of one week have, such as a family's email, joins nobody."""
    became: dict[Person, Person] = {}

    def now(person: Person) -> Person:
        while person in became:
            person = became[person]
        return person

    for sharers in _sharing(people, keys_of):
        group = list(dict.fromkeys(map(now, sharers)))
        if not any(itertools.starmap(differ, itertools.combinations(group, 2))):
            became |= _join(group)
    return [person for person in people if person not in became]


def _joined_by_name(people: list[Person]) -> list[Person]:
    def may_differ(a: Person, b: Person) -> bool:
        return a.is_surely_not(b) or bool(a.logins and b.logins and a.logins.isdisjoint(b.logins))

    gone: dict[Person, Person] = {}
    for group in _sharing(people, lambda each: filter(None, [_plain_name(each.name)])):
        if not any(itertools.starmap(may_differ, itertools.combinations(group, 2))):
            gone |= _join(group)
            group[0].match = "name"
            continue
        for person in group:
            if not all(map(person.is_surely_not, group)):
                person.match = "namesake"
    return [person for person in people if person not in gone]


def _join(group: list[Person]) -> dict[Person, Person]:
    first, *others = group
    for other in others:
        first.entries |= other.entries
        first.logins |= other.logins
        first.ids |= other.ids
    return dict.fromkeys(others, first)


def _plain_name(name: str) -> str:
    """With the first name first, and without the signs that an LMS drops from a folder's name."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return "".join(c for c in first + last if unicodedata.category(c)[0] in "LMN")
