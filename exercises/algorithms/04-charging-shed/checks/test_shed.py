from itertools import combinations, product

from shed import busy_periods, first_quiet, has_shed_to_itself, overlap, sockets_needed


def test_the_digger_is_warned_of_the_sweeper():
    digger, sweeper = (0, 120), (30, 45)
    assert not has_shed_to_itself(digger, [sweeper, (200, 210)])


def test_the_electrician_waits_for_the_hauler():
    hauler, sweeper = (0, 180), (30, 45)
    assert first_quiet([hauler, sweeper], earliest=0, minutes=60) == 180


def test_two_sockets_serve_a_busy_morning():
    assert sockets_needed([(0, 90), (30, 60), (10, 30), (60, 80)]) == 2


def test_a_booking_may_fit_exactly_between_two_others():
    assert has_shed_to_itself((20, 30), [(10, 20), (30, 40)])


def test_bookings_overlap_when_they_share_a_minute():
    for a, b in product(combinations(range(4), 2), repeat=2):
        shared = set(range(*a)) & set(range(*b))
        assert overlap(a, b) == bool(shared), f"{a} and {b}"


def test_busy_periods_are_unbroken_and_in_order():
    bookings = [(70, 90), (0, 10), (50, 75), (30, 50), (91, 95)]
    assert busy_periods(bookings) == [(0, 10), (30, 90), (91, 95)]


def test_a_long_booking_with_short_visits_is_one_period():
    bookings = [(0, 5), (10, 100), (20, 30), (40, 50), (90, 110)]
    assert busy_periods(bookings) == [(0, 5), (10, 110)]


def test_the_first_gap_that_is_long_enough_is_offered():
    bookings = [(0, 10), (20, 30), (60, 70)]
    assert first_quiet(bookings, earliest=0, minutes=30) == 30
    assert first_quiet(bookings, earliest=0, minutes=31) == 70


def test_quiet_time_is_not_offered_in_the_past():
    assert first_quiet([(0, 10)], earliest=50, minutes=5) == 50


def test_one_shared_minute_takes_another_socket():
    assert sockets_needed([(0, 5), (10, 21), (20, 40), (20, 21), (50, 60)]) == 3


def test_an_empty_diary():
    assert busy_periods([]) == []
    assert sockets_needed([]) == 0


def test_the_diary_is_left_as_it_was():
    bookings = [(30, 40), (0, 10)]
    busy_periods(bookings)
    sockets_needed(bookings)
    assert bookings == [(30, 40), (0, 10)]
