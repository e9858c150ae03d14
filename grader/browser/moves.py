"""The rules of the game for the page: plain data in, plain data out."""

import os
from datetime import date, datetime

from grader.core.bugs.locations import Span
from grader.core.checks.report import Failure, Json, Report
from grader.core.files import from_texts
from grader.core.game import daily, drills, prices
from grader.core.game.bestiary import CoursePatterns
from grader.core.game.events import Event, new_event
from grader.core.game.guesses import judge_line
from grader.core.game.progress import LessonProgress, Progress, level_name
from grader.core.game.standing import badge_json, progress_from, standing


def account(events: list[Event], pricing: Json) -> Json:
    """Where the learner stands in one lesson."""
    progress = progress_from(events)
    lesson, state = _pricing(pricing, progress), progress.of(pricing["lesson"])
    return {
        "solved": state.solved,
        "payout": prices.payout(lesson, state),
        "capNotice": drills.cap_notice(_full_pricing(pricing), progress, date.today()),
        "debriefOpen": state.solved or state.solution_cost is not None,
        "hints": prices.opened_hints(lesson, state),
        "located": state.located,
        "shareLine": daily.share_line(progress, lesson.lesson),
        "mayBePasted": bool(state.review and state.review.may_be_pasted),
    }


def offer_hints(events: list[Event], pricing: Json, report: Json, stops_loading: list[int]) -> Json:
    """The next hint of each bug that has one on offer, or why none has."""
    lesson, state = _position(events, pricing)
    first, *by_bug = (
        prices.offer_hint(lesson, state, _verdict(report), stops_loading, bug)
        for bug in (None, *sorted(lesson.hint_costs))
    )
    offers = [
        {"offer": vars(offer), "left": prices.payout_after(lesson, state, offer.cost)}
        for offer in by_bug
        if not isinstance(offer, str)
    ]
    return {"refusal": first} if isinstance(first, str) else {"offers": offers}


def offer_solution(events: list[Event], pricing: Json) -> Json:
    lesson, state = _position(events, pricing)
    cost = prices.solution_price(lesson, state)
    return {"cost": cost, "left": prices.payout_after(lesson, state, cost)}


def offer_guess(events: list[Event], pricing: Json) -> Json:
    return {"cost": prices.miss_price(_position(events, pricing)[1])}


def judge_guess(
    events: list[Event],
    pricing: Json,
    report: Json,
    locations: dict[str, list[tuple[str, int, int]]],
    place: Json,
) -> Json:
    """What lies at `place`: a `file` and a `line`, with that file's `starter` and `text`."""
    state, file = _position(events, pricing)[1], place["file"]
    named = judge_line(
        {int(bug): [Span(*span) for span in spans] for bug, spans in locations.items()},
        from_texts({file: place["starter"]}),
        from_texts({file: place["text"]}),
        file,
        place["line"],
        located=state.located,
        fixed=_verdict(report).fixed,
    )
    return {
        "guess": {"bug": named.bug, "place": named.place, "is_open": named.is_open},
        "missCost": prices.miss_price(state, named.place),
    }


def move(
    events: list[Event], pricing: Json, now: str, kind: str, detail: Json, patterns: CoursePatterns
) -> Json:
    """The events that a move adds, what they earn, and the standing after them."""
    before = progress_from(events)
    lesson = _pricing(pricing, before)
    facts = {
        "started": lambda: prices.start(lesson, before),
        "checked": lambda: _record(lesson, before, **detail),
        "hint": lambda: prices.buy_hint(lesson, before, prices.HintOffer(**detail)),
        "guess": lambda: prices.locate(lesson, before, **detail),
        "solution": lambda: prices.open_solution(lesson, before),
        "done": lambda: prices.solve(lesson, before),
    }[kind]()
    moment = datetime.fromisoformat(now)
    added = [new_event(os.urandom(12).hex(), moment, each) for each in facts]
    reward = prices.reward(before, progress_from(events + added), patterns)
    return {
        "events": added,
        "xp": reward.xp,
        "level": reward.new_level,
        "levelName": reward.new_level and level_name(reward.new_level),
        "badges": list(map(badge_json, reward.badges)),
        "cards": reward.cards,
        "standing": standing(events + added, now, patterns),
    }


def _record(
    pricing: prices.Pricing, progress: Progress, report: Json, drill: Json | None = None
) -> list[Json]:
    """`drill` has the texts of its `starter`, the `answer` and the learner's `solved` lesson."""
    may_be_pasted = drill and drills.is_copy(
        **{name: from_texts(each) for name, each in drill.items()}
    )
    return prices.record_report(pricing, progress, _verdict(report), False, bool(may_be_pasted))


def _verdict(report: Json) -> Report:
    """As much of a report as the rules look at."""
    return Report(
        report["lesson"],
        report["status"],
        [],
        {bug["number"]: bug["fixed"] for bug in report["bugs"]},
        report["error"] and Failure.from_json(report["error"]),
        masked=report["masked"],
        reproduced={bug["number"]: bug["reproduced"] for bug in report["bugs"] if report["isCase"]},
    )


def _position(events: list[Event], pricing: Json) -> tuple[prices.Pricing, LessonProgress]:
    progress = progress_from(events)
    return _pricing(pricing, progress), progress.of(pricing["lesson"])


def _pricing(data: Json, progress: Progress) -> prices.Pricing:
    return drills.capped(_full_pricing(data), progress, date.today())


def _full_pricing(data: Json) -> prices.Pricing:
    costs = {int(bug): each for bug, each in data["hint_costs"].items()}
    return prices.Pricing(**{**data, "hint_costs": costs})
