from diary import Booking, bookings_in
from office import poster, wages
from tour import Tour
from yard import Store, load

DIARY = """
Upper Wimble, trapeze, 20
Fiddlemouth, clowns, 15

Upper Wimble, mime, 10
Upper Wimble, jugglers, 10
"""
INVENTORY = [
    ("tent", "canvas"),
    ("tent", "poles"),
    ("trapeze", "ropes"),
    ("trapeze", "net"),
    ("jugglers", "clubs"),
    ("clowns", "pies"),
]
ACTS = [Booking("trapeze", 20), Booking("mime", 10)]


def new_tour(wagon_sizes=(20,)):
    return Tour(DIARY, Store(INVENTORY), wagon_sizes)


def test_every_act_is_paid():
    plan = new_tour().plan("Upper Wimble", purse=400)
    assert plan["wages"] == {"trapeze": 200, "mime": 100, "jugglers": 100}


def test_every_crate_travels():
    plan = new_tour(wagon_sizes=[2, 1]).plan("Upper Wimble", purse=400)
    assert plan["wagons"] == [["canvas", "poles"], ["ropes"]]
    assert plan["by mule"] == ["net", "clubs"]


def test_a_town_without_bookings_is_told_so():
    assert new_tour().plan("Great Snooze", purse=0)["poster"] == "Great Snooze: no show"


def test_each_town_gets_only_what_it_needs():
    tour = new_tour()
    tour.plan("Upper Wimble", purse=400)
    assert tour.plan("Fiddlemouth", purse=90)["wagons"] == [["canvas", "poles", "pies"]]


def test_the_poster_names_every_act_in_running_order():
    plan = new_tour().plan("Upper Wimble", purse=400)
    assert plan["poster"] == "Upper Wimble: trapeze, mime, jugglers"


def test_acts_that_need_the_same_thing_get_one_each():
    store = Store([("tent", "ropes"), ("trapeze", "ropes")])
    assert Tour(DIARY, store, [20]).packing_list("Upper Wimble") == ["ropes", "ropes"]


def test_wages_are_rounded_down():
    assert wages(100, ACTS) == {"trapeze": 66, "mime": 33}


def test_wages_can_be_worked_out_from_any_iterable():
    assert wages(90, iter(ACTS)) == {"trapeze": 60, "mime": 30}


def test_a_poster_can_be_made_from_any_iterable():
    assert poster("Nod", ACTS) == "Nod: trapeze, mime"
    assert poster("Nod", []) == "Nod: no show"
    assert poster("Nod", iter([])) == "Nod: no show"


def test_no_bookings_means_no_wages():
    assert wages(100, []) == {}


def test_a_diary_line_of_spaces_is_ignored():
    assert list(bookings_in("  \nNod, mime, 10", "Nod")) == [Booking("mime", 10)]


def test_spare_wagons_travel_empty():
    assert load(["pies"], [2, 2]) == ([["pies"], []], [])
