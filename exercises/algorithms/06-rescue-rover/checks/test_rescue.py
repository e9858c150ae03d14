from unittest.mock import Mock

from dispatch import Plan, plan_rescue, round_trip
from routes import fewest_steps, least_charge
from terrain import Terrain


def chart(rows):
    """A terrain from its rows, north to south, with spaces between them."""
    return Terrain(rows.split())


def test_the_drone_takes_the_shortest_way():
    plain = chart("##### #000# #000# #000# #####")
    assert fewest_steps(plain, (1, 1), (3, 1)) == 2
    assert fewest_steps(plain, (1, 1), (1, 3)) == 2
    assert fewest_steps(plain, (3, 3), (1, 1)) == 4


def test_a_wall_across_the_chart_cannot_be_passed():
    assert least_charge(chart("0 # 0"), (0, 0), (2, 0)) is None
    assert least_charge(chart("0#0"), (0, 0), (0, 2)) is None
    assert sorted(chart("00 00").neighbours((0, 0))) == [(0, 1), (1, 0)]


def test_the_rover_prefers_a_ramp_to_a_cliff():
    hill = chart("#### #03# #12# ####")
    assert least_charge(hill, (1, 1), (1, 2)) == 6


def test_the_rover_that_is_sent_can_get_home():
    crater = chart("#### #30# ####")
    plan = plan_rescue(crater, (1, 1), (1, 2), {"Gnat": 5, "Mule": 20})
    assert plan == Plan("Mule", charge=11, drone_steps=1)


def test_a_round_trip_is_as_cheap_as_it_can_be():
    crater = chart("##### #420# #4#0# #440# #####")
    assert round_trip(crater, (3, 2), (3, 3)) == 1 + 15


def test_every_square_of_the_chart_can_be_used():
    plain = chart("000 000 000")
    assert sorted(plain.neighbours((1, 1))) == [(0, 1), (1, 0), (1, 2), (2, 1)]
    assert sorted(plain.neighbours((2, 2))) == [(1, 2), (2, 1)]


def test_a_climb_costs_extra_and_a_descent_does_not():
    slope = chart("14")
    assert slope.step_cost((0, 0), (0, 1)) == 10
    assert slope.step_cost((0, 1), (0, 0)) == 1


def test_the_rover_goes_round_a_hill_only_if_that_is_cheaper():
    assert least_charge(chart("##### #050# #000# #####"), (1, 1), (1, 3)) == 4
    assert least_charge(chart("##### #010# #000# #####"), (1, 1), (1, 3)) == 3


def test_the_drone_flies_straight_over_a_hill():
    assert fewest_steps(chart("##### #050# #####"), (1, 1), (1, 3)) == 2


def test_staying_put_is_free():
    assert fewest_steps(chart("0"), (0, 0), (0, 0)) == 0
    assert plan_rescue(chart("0"), (0, 0), (0, 0), {"Gnat": 3}) == Plan("Gnat", 0, 0)


def test_a_wide_plain_is_searched_without_much_repetition():
    plain = Terrain(["#" * 10, *["#00000000#"] * 8, "#" * 10])
    plain.neighbours = Mock(wraps=plain.neighbours)
    assert least_charge(plain, (1, 1), (8, 8)) == 14
    assert plain.neighbours.call_count < 500


def test_the_weakest_rover_that_can_do_it_is_sent():
    lane = chart("##### #000# #####")
    plan = plan_rescue(lane, (1, 1), (1, 3), {"Bison": 50, "Mule": 4, "Gnat": 3})
    assert plan == Plan("Mule", charge=4, drone_steps=2)


def test_there_is_no_plan_without_enough_charge():
    assert plan_rescue(chart("##### #000# #####"), (1, 1), (1, 3), {"Gnat": 3}) is None


def test_there_is_no_plan_without_a_way():
    pens = chart("###### #00#0# #00#0# ######")
    assert fewest_steps(pens, (1, 1), (1, 4)) is None
    assert plan_rescue(pens, (1, 1), (1, 4), {"Bison": 50}) is None
