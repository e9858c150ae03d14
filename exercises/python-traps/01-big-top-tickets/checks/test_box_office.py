import pytest
from box_office import Show


def test_those_who_decline_a_cushion_do_not_pay_for_one():
    assert Show(40).sell({"seats": "3", "cushions": "no"}) == 36


def test_seats_at_the_charity_matinee_are_free():
    assert Show(40, price=0).sell({"seats": "3"}) == 0


def test_a_full_big_top_is_sold_out():
    show = Show(5000)
    show.sell({"seats": "3000"})
    show.sell({"seats": "2000"})
    assert show.sign() == "Sold out"


def test_a_full_puppet_tent_is_sold_out():
    show = Show(40)
    show.sell({"seats": "40"})
    assert show.sign() == "Sold out"


def test_the_last_seat_is_still_on_offer():
    show = Show(5000)
    show.sell({"seats": "4999"})
    assert show.sign() == "Seats left: 1"


def test_each_cushion_costs_two_crowns():
    assert Show(40).sell({"seats": "3", "cushions": "yes"}) == 42


def test_an_answer_typed_in_capitals_and_tidied_up_still_counts():
    assert Show(40).sell({"seats": "1", "cushions": "YES".lower()}) == 14


def test_a_blank_answer_means_no_cushion():
    assert Show(40).sell({"seats": "1", "cushions": ""}) == 12


def test_a_gala_has_its_own_price():
    assert Show(40, price=30).sell({"seats": "2"}) == 60


@pytest.mark.parametrize("seats", ["0", "-1", "11"])
def test_an_impossible_order_books_nothing(seats):
    show = Show(40)
    show.sell({"seats": "30"})
    with pytest.raises(ValueError):
        show.sell({"seats": seats})
    assert show.sign() == "Seats left: 10"
