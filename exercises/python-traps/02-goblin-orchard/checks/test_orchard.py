import pytest
from orchard import Orchard, deal


def test_one_move_plants_one_tree():
    orchard = Orchard(3, 4)
    orchard.plant(1, 2, "A")
    assert orchard.picture() == ["....", "..A.", "...."]


def test_extras_go_only_to_the_player_with_the_handicap():
    bags = deal(["Nib", "Gran"], ["spade"], {"Nib": ["ladder"]})
    assert bags == {"Nib": ["spade", "ladder"], "Gran": ["spade"]}


def test_moves_are_taken_back_latest_first():
    orchard = Orchard(1, 3)
    orchard.plant(0, 0, "A")
    orchard.plant(0, 2, "P")
    orchard.undo()
    assert orchard.picture() == ["A.."]
    orchard.undo()
    assert orchard.picture() == ["..."]


def test_using_a_tool_costs_the_others_nothing():
    bags = deal(["Nib", "Gran"], ["spade", "net"], {})
    bags["Nib"].remove("net")
    assert bags["Gran"] == ["spade", "net"]


def test_the_kit_is_ready_for_the_next_game():
    kit = ["spade"]
    deal(["Nib"], kit, {"Nib": ["ladder"]})
    assert kit == ["spade"]


def test_a_new_board_is_empty():
    assert Orchard(2, 3).picture() == ["...", "..."]


def test_undo_before_any_move_does_nothing():
    orchard = Orchard(1, 2)
    orchard.undo()
    assert orchard.picture() == [".."]


def test_a_taken_square_keeps_its_tree():
    orchard = Orchard(1, 2)
    orchard.plant(0, 1, "A")
    with pytest.raises(ValueError):
        orchard.plant(0, 1, "P")
    assert orchard.picture() == [".A"]


def test_a_refused_move_needs_no_undo():
    orchard = Orchard(1, 2)
    orchard.plant(0, 1, "A")
    with pytest.raises(ValueError):
        orchard.plant(0, 1, "P")
    orchard.undo()
    assert orchard.picture() == [".."]
