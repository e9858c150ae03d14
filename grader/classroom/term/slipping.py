"""Who is slipping. Marks are set against the class's, so that a hard week costs nobody."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from grader.classroom.term.weeks import Entry
from grader.core.text.language import tr

FALL = 20
"""In points of 100, as are the next two."""
GAP = 25
PLUNGE = 40


class Trend(NamedTuple):
    state: Literal["slipping", "behind", ""] = ""
    change: int | None = None
    """Against the class: their recent weeks less their earlier ones, in points of 100."""
    reason: str = ""


def counted(entry: Entry) -> float | None:
    """A missing hand-in is a zero. One that is excused or not graded is nothing."""
    return 0.0 if entry.status == "missing" else entry.score


def trend_of(entries: Sequence[Entry], medians: Sequence[float | None]) -> Trend:
    gaps, missing = [], []
    for entry, median in zip(entries, medians, strict=True):
        if (score := counted(entry)) is not None and median is not None:
            gaps.append(100 * (score - median))
            missing.append(entry.status == "missing")
    if len(gaps) < 2:
        return Trend()
    split = max(1, len(gaps) - 2)
    before, lately = round(fmean(gaps[:split])), round(fmean(gaps[split:]))
    until_now = round(fmean(gaps[:-1]))
    if round(gaps[-1]) - until_now <= -PLUNGE:
        before, lately = until_now, round(gaps[-1])
    change = lately - before
    if missing[-1] and missing[-2]:
        n = [*reversed(missing), False].index(False)
        return Trend("slipping", change, tr("Missed the last {n} hand-ins.", n=n))
    if missing[-1]:
        return Trend("slipping", change, tr("Missed the last hand-in."))
    if change <= -FALL and round(gaps[-1]) < 0:
        reason = tr(
            "Went from {before} to {lately} points against the class.",
            before=signed(before),
            lately=signed(lately),
        )
        return Trend("slipping", change, reason)
    if (least := -round(max(gaps[-2:]))) >= GAP:
        reason = tr("At least {n} points under the class, twice in a row.", n=least)
        return Trend("behind", change, reason)
    return Trend("", change)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def rule() -> str:
    return tr(
        "Each mark, out of 100, is set against the median of that week's marks, so a week that was "
        "hard for everyone costs nobody. A student is slipping if their last hand-in is missing; "
        "or if their last two marks stand {fall} points or more below their earlier ones, or the "
        "last alone {plunge}, and it is under the median. "
        "One who is {gap} points or more under it in both is behind. "
        "A missing hand-in counts as 0; one that is excused or not graded does not count.",
        fall=FALL,
        gap=GAP,
        plunge=PLUNGE,
    )
