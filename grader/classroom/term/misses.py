"""Which kinds of bug the class, or one student, leaves unfixed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.classroom.term.weeks import Attempt, BugKind, Entry, Week
from grader.core.text.language import tr
from grader.forge.patterns.cards import cards


@dataclass(slots=True)
class Tally:
    met: int = 0
    missed: int = 0
    untouched: int = 0
    """Of those missed, how many were left as the starter has them."""

    def add(self, attempt: Attempt) -> None:
        self.met += 1
        self.missed += not attempt.is_fixed
        self.untouched += attempt.is_untouched and not attempt.is_fixed

    @property
    def rate(self) -> float:
        return self.missed / self.met

    @property
    def is_common(self) -> bool:
        return 4 * self.missed >= self.met


@dataclass
class ClassMiss:
    kind: BugKind
    title: str
    advice: str
    total: Tally = field(default_factory=Tally)
    by_week: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def is_recurring(self) -> bool:
        """Whether a quarter or more missed it in all, in two weeks, and when it last came up."""
        is_hard = [tally.is_common for tally in self.by_week.values()]
        return self.total.is_common and is_hard[-1] and sum(is_hard) > 1


def class_misses(weeks: Sequence[Week]) -> list[ClassMiss]:
    """Those that recur first, then the most often missed."""
    titles = {kind: title for week in weeks for kind, title in week.bug_titles.items()}
    found: dict[BugKind, ClassMiss] = {}
    for index, week in enumerate(weeks):
        for attempt in (each for entry in week.entries for each in entry.attempts):
            if (kind := attempt.kind) not in found:
                found[kind] = _described(kind, titles.get(kind, ""))
            found[kind].total.add(attempt)
            found[kind].by_week[index].add(attempt)
    missed = [each for each in found.values() if each.total.missed]
    return sorted(missed, key=lambda each: (not each.is_recurring, -each.total.rate, each.title))


def _described(kind: BugKind, title: str) -> ClassMiss:
    if card := cards().get(kind.pattern):
        return ClassMiss(kind, card.title, card.catch)
    title = title or kind.pattern or tr("{lesson}, bug {n}", lesson=kind.lesson, n=kind.number)
    return ClassMiss(kind, title, "")


def own_misses(entries: Iterable[Entry]) -> dict[BugKind, Tally]:
    """The most often missed first."""
    tallies: dict[BugKind, Tally] = defaultdict(Tally)
    for attempt in (each for entry in entries for each in entry.attempts):
        tallies[attempt.kind].add(attempt)
    missed = [(kind, tally) for kind, tally in tallies.items() if tally.missed]
    return dict(sorted(missed, key=lambda pair: (-pair[1].missed, pair[1].met)))
