"""The rules of drills: what one pays, and what it says of the learner's grasp of its pattern."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Literal

from grader.core.checks.seeds import seed_of
from grader.core.files import Files, python_sources
from grader.core.game.daily_ids import day_of_daily
from grader.core.game.prices import Pricing
from grader.core.game.progress import Progress, Review
from grader.core.text.language import tr

PREFIX = "drill-"
SOURCE_LENGTH = 50
"""How much of its lesson's id is in a drill's."""
XP = 15
HINT_COSTS = (2, 3, 5)
DAILY_CAP = 60

Grade = Literal["Again", "Hard", "Good", "Easy"]

_FEW_RUNS, _MANY_RUNS = 2, 6
_JUST_SEEN = 3


def earned_on(progress: Progress, day: date) -> int:
    return sum(each.xp for each in progress.drills.values() if each.solved_on == day.isoformat())


def capped(pricing: Pricing, progress: Progress, today: date) -> Pricing:
    """The pricing, with a drill's pay cut to what is left of the day's allowance."""
    if not pricing.pattern or day_of_daily(pricing.lesson):
        return pricing
    return replace(pricing, xp=max(0, min(pricing.xp, DAILY_CAP - earned_on(progress, today))))


def cap_notice(pricing: Pricing, progress: Progress, today: date) -> str:
    """Why a drill pays less than it would have, where the cap has cut its pay."""
    paid = capped(pricing, progress, today).xp
    if paid == pricing.xp or progress.of(pricing.lesson).solved:
        return ""
    return tr(
        "Drills pay at most {cap} XP a day, so today this one pays {paid} XP in place of {xp}. "
        "It still counts for your reviews and your bestiary.",
        cap=DAILY_CAP,
        paid=paid,
        xp=pricing.xp,
    )


def source_of(drill_id: str) -> str:
    """The id of the lesson that it was planted in, cut as the drill's id cuts it."""
    return re.sub(r"-[0-9a-f]{6}(-\d{1,5})?$", "", drill_id.removeprefix(PREFIX))


def by_freshness(sources: Iterable[str], progress: Progress) -> tuple[list[str], list[str]]:
    """The lessons to plant in first, and those that were just seen, as a lesson or in a drill.

    Both begin with the one that has gone unseen longest.
    """
    drilled: dict[str, str] = {}
    for id, drill in progress.drills.items():
        drilled[source_of(id)] = max(drilled.get(source_of(id), ""), drill.last_seen)

    def last_seen(id: str) -> str:
        return max(progress.of(id).last_seen, drilled.get(id[:SOURCE_LENGTH], ""))

    ordered = sorted(sources, key=last_seen)
    fresh = len(ordered) - min(_JUST_SEEN, len(ordered) // 2)
    return ordered[:fresh], ordered[fresh:]


def is_copy(starter: Files, answer: Files, solved: Files) -> bool:
    """Whether the code that was changed in a drill is now as in the learner's `solved` lesson."""
    changed = [name for name, data in starter.items() if answer.get(name, data) != data]

    def code_of(files: Files) -> str:
        return seed_of(python_sources({name: files[name] for name in changed if name in files}))

    return code_of(solved) == code_of(answer)


def grade_of(review: Review) -> Grade:
    if review.solution or review.hints >= len(HINT_COSTS):
        return "Again"
    if review.hints or review.misses or review.may_be_pasted or review.runs > _MANY_RUNS:
        return "Hard"
    return "Easy" if review.runs <= _FEW_RUNS else "Good"


def repeat_notice(id: str, progress: Progress) -> str:
    """A later round's drill has the id of the first round's, and a number."""
    first, _, round_number = id.rpartition("-")
    if not (round_number.isdecimal() and first in progress.drills):
        return ""
    return tr("You have met this bug before, as no new one is left. Another lesson brings more.")
