import contextlib
import random
import runpy

from giftring.club import Club, read_club
from giftring.draw import NoDraw, draw
from giftring.ring import mend
from giftring.rules import Rules

NAMES = ["Ash", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kai", "Lu", "Mo", "Ned"]


def pairs(ring):
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def faults(ring, households, past_rings):
    if ring is None:
        return ["no ring came back"]
    if sorted(ring) != sorted(name for household in households for name in household):
        return ["the ring does not hold each member once"]
    past = {gift for old in past_rings for gift in pairs(old)}
    return [
        f"{giver} gives to {receiver}"
        for giver, receiver in pairs(ring)
        if (giver, receiver) in past or any({giver, receiver} <= set(h) for h in households)
    ]


def test_every_draw_keeps_the_rules(rng):
    for size in [7] * 10 + [14] * 50:
        names = rng.sample(NAMES, size)
        households = [names[:2], *([name] for name in names[2:])]
        past = [rng.sample(names, size) for _ in range(1 if size == 7 else 3)]
        ring = draw(Club(households, past), random.Random(rng.getrandbits(30)))
        assert faults(ring, households, past) == []


def test_a_ring_with_one_forbidden_gift_is_mended_at_the_first_attempt(rng):
    for _ in range(40):
        ring, place = rng.sample(NAMES, 14), rng.randint(9, 10)
        turned = rng.randint(5, place - 3)
        households = [[name] for name in NAMES]
        past = [[ring[place], ring[place + 1], "Olga"], [ring[turned + 1], ring[turned], "Olga"]]
        rules, chance = Rules(Club(households, past)), random.Random(rng.getrandbits(30))
        assert faults(mend(ring, rules, chance), households, past) == []


def test_a_forbidden_gift_is_mended_wherever_it_stands(rng):
    for size, place in [(n, at) for n in (4, 6) for at in range(n)]:
        ring = rng.sample(NAMES, size)
        households = [[name] for name in ring]
        past = [[*pairs(ring)[place], "Olga"]]
        rules, chance = Rules(Club(households, past)), random.Random(rng.getrandbits(30))
        assert faults(mend(ring, rules, chance), households, past) == []


def test_a_member_may_give_to_someone_who_once_gave_to_them(rng):
    names = rng.sample(NAMES, 3)
    households = [[name] for name in names]
    ring = draw(Club(households, [names]), random.Random(rng.getrandbits(30)))
    assert faults(ring, households, [names]) == []


def test_the_draw_of_a_tight_club_comes_to_an_end():
    households, past = [[name] for name in "ABCDEF"], [*map(list, ["BCFEAD", "FBEADC", "BEDCAF"])]
    with contextlib.suppress(NoDraw):
        assert faults(draw(Club(households, past), random.Random(1)), households, past) == []


def test_the_draw_is_a_surprise_each_time():
    rings = {tuple(draw(Club([[name] for name in NAMES]))) for _ in range(5)}
    assert len(rings) > 1


def test_two_members_who_live_apart_give_to_each_other():
    assert sorted(draw(Club([["Ash"], ["Bo"]]))) == ["Ash", "Bo"]


def test_the_program_prints_the_letters_and_the_line_for_the_file(tmp_path, monkeypatch, capsys):
    path = tmp_path / "pair.txt"
    path.write_text("household: Ash\nhousehold: Bo\n", encoding="utf-8")
    monkeypatch.setattr("sys.argv", ["giftring", str(path)])
    runpy.run_module("giftring", run_name="__main__")
    printed = capsys.readouterr().out
    assert "Dear Ash, you have Bo" in printed
    assert printed.count("up to 5 crowns") == 2
    assert sorted(read_club(printed.splitlines()[-1]).past_rings[0]) == ["Ash", "Bo"]
