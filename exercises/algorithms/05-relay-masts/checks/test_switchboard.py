from unittest.mock import Mock

import pytest
from switchboard import Switchboard


def ask(board, *senders):
    """Ask about the link from each of these masts to Base."""
    for sender in senders:
        board.link(sender, "Base")


def surveyed(survey):
    """The sender of each link that had to be worked out, in order."""
    return [call.args[0] for call in survey.call_args_list]


def test_each_band_gets_its_own_answer():
    board = Switchboard(lambda sender, receiver, band: {"low": 3, "high": 8}[band], capacity=5)
    assert board.link("Base", "Mine", band="low") == 3
    assert board.link("Base", "Mine", band="high") == 8


@pytest.mark.parametrize("masts", [("Ridge", "Base"), ("Base", "Ridge")], ids=["from", "to"])
def test_a_moved_mast_gets_new_figures(masts):
    survey = Mock(return_value=4)
    board = Switchboard(survey, capacity=5)
    board.link(*masts)
    survey.return_value = 9
    board.mast_moved("Ridge")
    assert board.link(*masts) == 9


def test_a_popular_link_is_worked_out_once():
    survey = Mock(return_value=4)
    ask(Switchboard(survey, capacity=2), "Mine", "Dome", "Mine", "Farm", "Mine")
    assert surveyed(survey) == ["Mine", "Dome", "Farm"]


@pytest.mark.parametrize("answer", [7, 0, None])
def test_asking_twice_takes_one_survey(answer):
    survey = Mock(return_value=answer)
    board = Switchboard(survey, capacity=5)
    assert [board.link("Pit", "Base"), board.link("Pit", "Base")] == [answer, answer]
    assert surveyed(survey) == ["Pit"]


def test_a_full_memory_drops_one_answer():
    survey = Mock(return_value=4)
    ask(Switchboard(survey, capacity=2), "Mine", "Dome", "Farm", "Dome", "Farm", "Mine")
    assert surveyed(survey) == ["Mine", "Dome", "Farm", "Mine"]


def test_moving_a_mast_leaves_other_answers_alone():
    survey = Mock(return_value=4)
    board = Switchboard(survey, capacity=5)
    ask(board, "Mine", "Ridge")
    board.mast_moved("Ridge")
    ask(board, "Mine", "Ridge")
    assert surveyed(survey) == ["Mine", "Ridge", "Ridge"]


def test_each_pair_and_direction_gets_its_own_answer():
    board = Switchboard(Mock(side_effect=[1, 2, 3]), capacity=5)
    assert board.link("Base", "Mine") == 1
    assert board.link("Mine", "Base") == 2
    assert board.link("Base", "Dome") == 3


def test_the_order_of_options_does_not_matter():
    survey = Mock(return_value=4)
    board = Switchboard(survey, capacity=5)
    board.link("Base", "Mine", band="low", watts=5)
    board.link("Base", "Mine", watts=5, band="low")
    survey.assert_called_once_with("Base", "Mine", band="low", watts=5)


def test_different_options_are_different_questions():
    board = Switchboard(Mock(side_effect=[1, 2]), capacity=5)
    assert board.link("Base", "Mine", watts=5) == 1
    assert board.link("Base", "Mine", height=5) == 2
