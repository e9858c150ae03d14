"""A term put together: its weeks, a row for each student, and what the class misses."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from grader.classroom.term.identity import Match, Person, people_in
from grader.classroom.term.misses import Tally, class_misses, own_misses
from grader.classroom.term.slipping import Trend, counted, trend_of
from grader.classroom.term.weeks import Entry, Week
from grader.core.text.language import plural, tr

_MISSING, _NOT_LISTED = Entry(status="missing"), Entry()


@dataclass(frozen=True)
class Row:
    name: str
    id: str
    match: Match
    entries: list[Entry]
    """One for each week."""
    trend: Trend
    misses: list[tuple[str, Tally]]
    """With the title of each kind of bug."""

    @property
    def mean(self) -> float | None:
        scores = [score for score in map(counted, self.entries) if score is not None]
        return statistics.fmean(scores) if scores else None


class Overview:
    def __init__(self, weeks: Sequence[Week]) -> None:
        self.weeks = weeks
        self.medians = [_median(week) for week in weeks]
        self.misses = class_misses(weeks)
        titles = {each.kind: each.title for each in self.misses}
        people = people_in(weeks)
        self.rows = []
        for person, entries in zip(people, _across(weeks, people), strict=True):
            misses = [(titles[kind], tally) for kind, tally in own_misses(entries).items()]
            trend = trend_of(entries, self.medians)
            self.rows.append(Row(person.name, person.id, person.match, entries, trend, misses))
        self.rows.sort(key=lambda row: (row.name.casefold(), row.id))
        self.counts = [Counter(r.entries[n].status for r in self.rows) for n in range(len(weeks))]

    def who_is(self, state: str) -> list[Row]:
        """The steepest fall first."""
        found = [row for row in self.rows if row.trend.state == state]
        return sorted(found, key=lambda row: row.trend.change or 0)

    def notes(self) -> list[str]:
        """What the reader should know before trusting it."""
        matches, notes = Counter(row.match for row in self.rows), []
        if len(self.weeks) == 1:
            notes.append(tr("One week shows no trend. Name the folders of two or more."))
        elif not all(week.due for week in self.weeks):
            notes.append(tr("The weeks are in the order given, as not all have a deadline."))
        if matches["name"]:
            note = plural(
                matches["name"],
                "{n} student is matched across weeks by name alone.",
                "{n} students are matched across weeks by name alone.",
            )
            notes.append(note)
        if names := sorted({row.name for row in self.rows if row.match == "namesake"}):
            note = tr(
                "These names are on several rows, as nothing tells who is who: {names}. To join "
                "them, grade with a gradebook that has logins or emails.",
                names=", ".join(names),
            )
            notes.append(note)
        if titles := [week.title for week in self.weeks if not week.has_roster]:
            note = tr(
                "Graded without a gradebook: {weeks}. There, a student of an earlier week who is "
                "not found counts as missing.",
                weeks=", ".join(titles),
            )
            notes.append(note)
        if titles := [week.title for week in self.weeks if not week.names_its_bugs]:
            note = tr(
                "These results name no bug patterns, and tell no excused student from a missing "
                "one: {weeks}. Grade them again to have both.",
                weeks=", ".join(titles),
            )
            notes.append(note)
        return notes


def _median(week: Week) -> float | None:
    scores = [entry.score for entry in week.entries if entry.score is not None]
    return statistics.median(scores) if scores else None


def _across(weeks: Sequence[Week], people: list[Person]) -> list[list[Entry]]:
    """Each person's entries, with the weeks that do not list them filled in."""
    listed = [{each for each in people if n in each.entries} for n in range(len(weeks))]

    @cache
    def are_one_class(a: int, b: int) -> bool:
        # Not so for another section, or for a week marked anonymously or by team.
        return 2 * len(listed[a] & listed[b]) > min(len(listed[a]), len(listed[b]))

    def unlisted(person: Person, week: int) -> Entry:
        if weeks[week].has_roster or person.match == "namesake":
            return _NOT_LISTED
        was_here = any(n < week and are_one_class(n, week) for n in person.entries)
        return _MISSING if was_here else _NOT_LISTED

    return [[p.entries.get(n) or unlisted(p, n) for n in range(len(weeks))] for p in people]
