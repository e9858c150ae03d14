import pytest
from dominoes import Member, Rack, Tile, league_table, missing


class Joker:
    """A house rule: the joker stands for any tile."""

    def __eq__(self, other):
        return isinstance(other, Tile)


def test_wins_follow_a_member_through_a_change_of_name():
    winners = [Member(3, "Mute Max"), Member(7, "Zaza"), Member(7, "Zaza the Great")]
    table = league_table(winners)
    assert [(member.number, wins) for member, wins in table] == [(7, 2), (3, 1)]


def test_a_tile_is_not_missing_whichever_way_it_lies():
    tiles = [Tile(0, 0), Tile(1, 0)]
    assert missing(tiles, highest=1) == {Tile(1, 1)}


def test_a_rack_with_a_gap_can_be_searched():
    first = Tile(1, 1)
    rack = Rack([first, Tile(2, 5)])
    rack.play(first)
    assert rack.holds(Tile(5, 2))
    assert not rack.holds(Tile(1, 1))


def test_the_tile_that_is_played_is_the_one_that_leaves():
    tiles = [Tile(2, 5, "ivory"), Tile(2, 5, "ebony")]
    rack = Rack(tiles)
    rack.play(tiles[1])
    assert rack.slots[0] is tiles[0]
    assert rack.slots[1] is None


def test_playing_leaves_the_record_of_the_deal_alone():
    dealt = [Tile(2, 5)]
    Rack(dealt).play(dealt[0])
    assert dealt[0] is not None


def test_a_tile_from_up_a_sleeve_cannot_be_played():
    rack = Rack([Tile(6, 6)])
    with pytest.raises(ValueError):
        rack.play(Tile(6, 6))


def test_a_tile_stays_in_a_set_when_it_is_turned():
    tile = Tile(2, 5)
    seen = {tile}
    tile.turn()
    assert (tile.left, tile.right) == (5, 2)
    assert tile in seen


def test_a_joker_matches_from_either_side():
    assert Joker() == Tile(2, 5)
    assert Tile(2, 5) == Joker()


def test_only_the_pips_make_tiles_equal():
    assert Tile(2, 5, "ivory") == Tile(5, 2, "ebony")
    assert Tile(2, 5) != Tile(3, 4)
    assert len({Tile(2, 5, "ivory"), Tile(2, 5, "ebony")}) == 1


def test_only_the_number_makes_members_equal():
    assert Member(7, "Zaza") == Member(7, "Zaza the Great")
    assert Member(7, "Zaza") != Member(8, "Zaza")
    assert (Member(7, "Zaza") == "Zaza") is False


def test_an_empty_box_lacks_twenty_eight_tiles():
    assert len(missing([])) == 28


def test_members_and_tiles_print_readably():
    assert repr(Member(7, "Zaza")) == "Member(7, 'Zaza')"
    assert repr(Tile(2, 5)) == "Tile(2, 5, 'club')"
