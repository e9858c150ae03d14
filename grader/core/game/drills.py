"""The rules of drills: what one pays, and what it says of the learner's grasp of its pattern."""

from dataclasses import replace
from datetime import date
from typing import Literal

from grader.core.game.prices import Pricing
from grader.core.game.progress import Progress, Review

PREFIX = "drill-"
XP = 15
HINT_COSTS = (2, 3, 5)
DAILY_CAP = 60

Grade = Literal["Again", "Hard", "Good", "Easy"]

_FEW_RUNS, _MANY_RUNS = 2, 6


def earned_on(progress: Progress, day: date) -> int:
    return sum(each.xp for each in progress.drills.values() if each.solved_on == day.isoformat())


def capped(pricing: Pricing, progress: Progress, today: date) -> Pricing:
    """The pricing, with a drill's pay cut to what is left of the day's allowance."""
    if not pricing.pattern:
        return pricing
    return replace(pricing, xp=max(0, min(pricing.xp, DAILY_CAP - earned_on(progress, today))))


def grade_of(review: Review) -> Grade:
    if review.solution or review.hints >= len(HINT_COSTS):
        return "Again"
    if review.hints or review.misses or review.may_be_pasted or review.runs > _MANY_RUNS:
        return "Hard"
    return "Easy" if review.runs <= _FEW_RUNS else "Good"
