from dominoes import Member, Rack, Tile, league_table

NAMES = ["Bobo", "Fifi", "Flint", "Lulu", "Mute Max", "Pippo", "Tumble", "Zaza"]
BOXES = ["bone", "club", "ebony", "ivory", "oak"]


def test_a_member_is_the_same_key_under_any_name(rng):
    for most in [99, 999, 10**9]:
        number, (old, new) = rng.randint(most // 10, most), rng.sample(NAMES, 2)
        before, after = Member(number, old), Member(number, new)
        different = len({before, after})
        assert different == 1, f"a set should count {before!r} and {after!r} as one member"


def test_the_league_table_counts_wins_by_member(rng):
    for count in [2, rng.randint(11, 14)]:
        expected = list(zip(rng.sample(range(10, 999), count), range(count, 0, -1), strict=True))
        winners = [Member(card, rng.choice(NAMES)) for card, wins in expected for _ in range(wins)]
        rng.shuffle(winners)
        table = [(member.number, wins) for member, wins in league_table(winners)]
        assert table == expected, "each member's number, with their wins"


def test_a_tile_can_be_compared_with_any_kind_of_object(rng):
    class Wildcard:
        def __eq__(self, other):
            return isinstance(other, Tile)

    for other in [rng.choice(BOXES), rng.randint(40, 999), None, 0.5, [], {}, object()]:
        tile = Tile(*rng.sample(range(19), 2))
        is_equal = tile == other
        assert is_equal is False, f"{tile!r} should not equal {other!r}"
    is_equal = tile == Wildcard()
    assert is_equal is True, f"an object that says it equals {tile!r} should have its way"


def test_equal_tiles_are_one_tile_in_a_set(rng):
    for pips in [range(7), range(7), range(7, 19), range(19), range(100, 999)]:
        (left, right), (box, other_box) = rng.sample(pips, 2), rng.sample(BOXES, 2)
        tile, turned = Tile(left, right, box), Tile(right, left, other_box)
        different = len({tile, turned})
        assert different == 1, f"a set should count {tile!r} and {turned!r} as one tile"


def test_the_very_tile_that_is_played_leaves_the_rack(rng):
    for boxes in [rng.sample(BOXES, 2), [rng.choice(BOXES)] * 3, rng.choices(BOXES, k=30)]:
        pips, chosen = (
            rng.sample(range(19), 2),
            rng.randint(len(boxes) // 2, max(1, len(boxes) - 2)),
        )
        tiles = [Tile(*pips, box) for box in boxes]
        rack = Rack(tiles)
        rack.play(tiles[chosen])
        gaps = [slot for slot, held in enumerate(rack.slots) if held is None]
        assert gaps == [chosen], f"the tile in slot {chosen} was played, so the gap belongs there"
