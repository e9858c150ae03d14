import json
from datetime import date

import pytest
from hypothesis import given

from grader.core.game.badges import BADGES, earned_badges
from grader.core.game.events import merge
from grader.core.game.progress import Progress, level_name, tally
from tests.support.events import event, logs


@given(logs, logs)
def test_progress_ignores_order_and_repetition(a, b):
    assert tally(a + b) == tally(b[::-1] + a + a) == tally(merge(a, b))


@given(logs, logs)
def test_xp_and_badges_are_never_lost(a, b):
    before, after = tally(a), tally(merge(a, b))
    assert after.xp >= before.xp
    assert set(earned_badges(after)) >= set(earned_badges(before))


@given(logs)
def test_progress_survives_json(log):
    progress = tally(log)
    assert Progress.from_json(json.loads(json.dumps(progress.to_json()))) == progress


def test_a_lesson_solved_on_two_machines_pays_the_better_result_once():
    assert tally([event("solved", xp=95), event("solved", xp=25)]).xp == 95


@pytest.mark.parametrize(("xp", "level"), [(0, 1), (49, 1), (50, 2), (199, 2), (200, 3), (800, 5)])
def test_levels(xp, level):
    assert tally([event("solved", xp=xp)]).level == level


def test_levels_go_on_under_the_last_name():
    assert level_name(40) == level_name(10) != level_name(9)


@pytest.mark.parametrize(("today", "streak"), [(3, 3), (4, 3), (5, 1), (6, 2), (7, 2), (8, 0)])
def test_a_streak_stands_until_a_whole_day_is_missed(today, streak):
    progress = tally(event("checked", day=day) for day in (1, 2, 3, 5, 6))
    assert (progress.streak(date(2025, 3, today)), progress.longest_streak) == (streak, 3)


def test_days_are_the_learners_own():
    same_day_in_utc = ("2025-03-01T23:50:00+13:00", "2025-03-02T00:10:00+13:00")
    assert tally(event("checked", at=at) for at in same_day_in_utc).longest_streak == 2


def solved(count, **facts):
    return [event("solved", f"lesson-{n}", **facts) for n in range(count)]


def failed(count, **facts):
    return [event("checked", f"lesson-{n}", **facts) for n in range(count)]


def located(*unaided):
    return [event("located", bug=bug, unaided=each) for bug, each in enumerate(unaided, 1)]


def days(*numbers):
    return [event("checked", day=day) for day in numbers]


EARNED_AND_MISSED = {
    "first-fix": (solved(1), solved(1, bugs=0)),
    "reproduce-first": (failed(3) + solved(3), failed(2) + solved(3)),
    "one-at-a-time": (failed(1, fixed=1) + solved(1), failed(1, fixed=2) + solved(1)),
    "pinpoint": (located(True, True, True), located(True, True, False)),
    "case-closed": (
        solved(1, reproduced=True),
        [
            *solved(1, reproduced=True, may_be_pasted=True),
            event("solved", reproduced=True, solution=True),
        ],
    ),
    "no-hints": (solved(1), [*solved(1, hints=1), event("solved", solution=True)]),
    "self-reliant": (solved(10), solved(9) + solved(10, hints=1)),
    "comeback": (failed(1) + solved(1, day=2), failed(1) + solved(1)),
    "bookworm": (solved(1, bugs=0), solved(1)),
    "track-finished": (solved(2, track_size=2), solved(1, track_size=2) + solved(1, track_size=2)),
    "three-days": (days(1, 2, 3), days(1, 2, 4)),
    "seven-days": (days(*range(1, 8)), days(*range(1, 7), 8)),
    "fifty-bugs": (solved(10, bugs=5), solved(9, bugs=5) + solved(10, bugs=5, solution=True)),
}


@pytest.mark.parametrize("badge", BADGES, ids=lambda badge: badge.id)
def test_each_badge_is_earned_and_narrowly_missed(badge):
    assert [badge.is_earned(tally(log)) for log in EARNED_AND_MISSED[badge.id]] == [True, False]
