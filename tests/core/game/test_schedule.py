import json
from datetime import UTC, date, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from grader.core.game import drills, prices
from grader.core.game.badges import earned_badges
from grader.core.game.events import new_event
from grader.core.game.progress import Progress, tally
from grader.core.game.schedule import in_order_of_need, mastery_of_patterns, practice

START = datetime(2025, 3, 1, 9, tzinfo=UTC)


def solved(id, pattern, hints=0, runs=2, day=0, xp=15):
    facts = {"type": "solved", "lesson": id, "xp": xp, "hints": hints, "runs": runs, "bugs": 1}
    facts |= {"track_size": 0, **({"pattern": pattern} if pattern else {})}
    return new_event(id, START + timedelta(day), facts)


LOG = [
    solved("a", "easy"),
    solved("b", "slow", runs=9),
    solved("c", "hinted", hints=3),
    solved("d", "steady", runs=4),
]


def test_hints_and_runs_make_a_pattern_weak_and_due_sooner():
    found = [(mastery.pattern, mastery.strong) for mastery in mastery_of_patterns(tally(LOG))]
    assert found == [("hinted", False), ("slow", False), ("steady", True), ("easy", True)]


def test_what_is_due_comes_before_what_is_new_and_that_before_the_rest():
    patterns = ["easy", "new", "slow", "hinted"]
    order = in_order_of_need(patterns, tally(LOG), START + timedelta(1))
    assert order == ["hinted", "slow", "new", "easy"]
    assert in_order_of_need(patterns, tally(LOG), START)[0] == "new"


@given(st.permutations([*LOG, *LOG, solved("e", "hinted", day=3)]))
def test_the_schedule_is_the_same_for_any_merge_of_the_log(events):
    expected = mastery_of_patterns(tally([*LOG, solved("e", "hinted", day=3)]))
    assert mastery_of_patterns(tally(events)) == expected


def test_a_cached_summary_gives_the_same_schedule():
    copy = Progress.from_json(json.loads(json.dumps(tally(LOG).to_json())))
    assert mastery_of_patterns(copy) == mastery_of_patterns(tally(LOG))


def test_drills_pay_up_to_the_days_cap_and_earn_no_lesson_badge():
    progress = tally([*LOG[:3], solved("d", "steady", xp=10)])
    pricing = prices.Pricing("next", drills.XP, {1: []}, pattern="easy")
    assert drills.capped(pricing, progress, date(2025, 3, 1)).xp == 5
    assert drills.capped(pricing, progress, date(2025, 3, 2)).xp == drills.XP
    assert earned_badges(progress) == []


def test_the_site_offers_only_unseen_drills_of_solved_lessons():
    planted = [
        {"id": "c", "source": "stall", "pattern": "hinted"},
        {"id": "x", "source": "stock", "pattern": "hinted"},
        {"id": "y", "source": "stall", "pattern": "easy"},
    ]
    now = (START + timedelta(1)).isoformat()
    assert practice(LOG, now, planted)["next"] is None
    assert practice([*LOG, solved("stall", "")], now, planted)["next"] == "y"
    assert practice([*LOG, solved("stall", ""), solved("stock", "")], now, planted)["next"] == "x"
