from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.game import prices
from grader.core.game.prices import HintOffer, Pricing
from grader.core.game.progress import tally
from tests.support.events import event

PRICING = Pricing("stall", 100, {1: [5, 10], 2: [20]})


def play(moves, pricing=PRICING, log=()):
    log = list(log)
    for move in moves:
        progress = tally(log)
        if move == "hint":
            offer = prices.next_hint(pricing, progress.of("stall"), [1, 2])
            facts = prices.buy_hint(pricing, progress, offer) if offer else []
        elif move == "solution":
            facts = prices.open_solution(pricing, progress)
        else:
            facts = prices.record_check(pricing, progress, 2 * (move == "pass"), move == "pass")
        log += [event(each["type"]) | each for each in facts]
    return log


@pytest.mark.parametrize(
    ("moves", "xp"),
    [
        ("fail hint", 0),
        ("fail pass", 100),
        ("hint hint pass", 85),
        ("solution solution pass", 25),
        ("hint solution pass", 20),
        ("hint hint hint solution pass", 0),
        ("pass hint solution fail pass", 100),
    ],
)
def test_what_a_lesson_pays(moves, xp):
    assert tally(play(moves.split())).xp == xp


@given(
    st.lists(st.tuples(st.sampled_from(["hint", "solution", "fail", "pass"]), st.integers(0, 300)))
)
def test_xp_never_falls_and_is_paid_once_however_the_lesson_is_repriced(moves):
    log, totals = [], [0]
    for move, xp in moves:
        log = play([move], replace(PRICING, xp=xp), log)
        totals.append(tally(log).xp)
    assert totals == sorted(totals)
    assert len(set(totals)) <= 2


def test_a_hint_keeps_the_price_at_which_it_was_bought():
    dearer = replace(PRICING, hint_costs={1: [50, 50], 2: [50]})
    assert tally(play(["pass"], dearer, play(["hint"]))).xp == 95


def test_an_offer_that_was_overtaken_costs_nothing():
    offer = HintOffer(1, 0, 5)
    assert prices.buy_hint(PRICING, tally(play(["hint"])), offer) == []
    assert prices.buy_hint(PRICING, tally(play(["pass"])), offer)[0]["cost"] == 0


def test_a_reward_holds_only_what_is_new():
    before = [event("solved", "other", xp=150, hints=1)]
    reward = prices.reward(tally(before), tally(play(["pass"], log=before)))
    assert (reward.xp, reward.new_level) == (100, 3)
    assert [badge.id for badge in reward.badges] == ["no-hints"]
