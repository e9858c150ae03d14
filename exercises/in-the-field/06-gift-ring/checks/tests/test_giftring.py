import random

import pytest
from giftring.club import Club, read_club
from giftring.draw import NoDraw, draw
from giftring.letters import letters, line_for_the_file
from giftring.ring import gifts, mend
from giftring.rules import Rules

COUPLES = Club([["Ada", "Bram"], ["Cleo", "Dov"], ["Effie", "Fitz"]])


def test_everyone_is_in_the_ring_once():
    assert sorted(draw(COUPLES)) == COUPLES.members


def test_mending_parts_the_households():
    rules = Rules(COUPLES)
    ring = mend(COUPLES.members, rules, random.Random(1))
    assert all(rules.allow(*gift) for gift in gifts(ring))


def test_a_good_ring_needs_no_mending():
    ring = ["Ada", "Cleo", "Effie", "Bram", "Dov", "Fitz"]
    assert mend(list(ring), Rules(COUPLES), random.Random(1)) == ring


@pytest.mark.parametrize("households", [[], [["Ada"]], [["Ada", "Bram"], ["Cleo"]]])
def test_an_impossible_draw_is_refused(households):
    with pytest.raises(NoDraw):
        draw(Club(households))


def test_a_ring_in_the_file_is_not_repeated():
    text = "household: Ada\nhousehold: Bram\n" + line_for_the_file(["Ada", "Bram", "Cleo"])
    assert Rules(read_club(text)).objection("Ada", "Bram") == "Ada has had Bram before"


def test_each_member_gets_a_letter():
    pile = letters(["Cleo", "Ada", "Bram"], 5)
    assert list(pile) == ["Ada", "Bram", "Cleo"]
    assert "you have Cleo" in pile["Bram"]


def test_a_name_may_hold_anything_but_a_comma():
    assert read_club("household: Ada, Bram (flat: 2)").members == ["Ada", "Bram (flat: 2)"]


def test_a_faulty_file_is_refused():
    for text in ["house: Ada", "household: Ada, Bram\nhousehold: Ada"]:
        with pytest.raises(ValueError):
            read_club(text)
