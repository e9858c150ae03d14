from ferry import board, clock, crossings, fare


def test_a_week_of_mornings_needs_no_empty_crossing():
    mornings = [4, 15, 12, 9, 20, 6, 11]
    needed = {passengers: crossings(passengers) for passengers in mornings}
    assert needed == {4: 1, 15: 3, 12: 2, 9: 2, 20: 4, 6: 1, 11: 2}


def test_nobody_is_left_on_the_bank():
    assert crossings(1) == 1
    assert crossings(7) == 2
    assert crossings(61) == 11


def test_with_no_passengers_the_ferry_stays_put():
    assert crossings(0) == 0


def test_the_board_for_monday():
    assert board(first=555, gap=30, boats=4) == ["9:15", "9:45", "10:15", "10:45"]


def test_the_board_for_tuesday():
    assert board(first=520, gap=25, boats=5) == ["8:40", "9:05", "9:30", "9:55", "10:20"]


def test_the_clock_runs_from_morning_to_night():
    assert [clock(minutes) for minutes in (420, 730, 1439)] == ["7:00", "12:10", "23:59"]


def test_everyone_without_a_pass_pays():
    passes = "Ashby, Fern, Old Moss, Rosemary"
    queue = ["Pip", "Ash", "Wren", "Moss", "Rose"]
    paid = {name: fare(name, passes) for name in queue}
    assert paid == {"Pip": 2, "Ash": 2, "Wren": 2, "Moss": 2, "Rose": 2}


def test_everyone_with_a_pass_rides_for_free():
    passes = "Ashby, Fern, Old Moss, Rosemary"
    queue = ["Ashby", "Fern", "Old Moss", "Rosemary"]
    assert [fare(name, passes) for name in queue] == [0, 0, 0, 0]


def test_before_any_pass_is_sold_everyone_pays():
    assert fare("Fern", "") == 2
