from itertools import pairwise

from shed import busy_periods, overlap, sockets_needed


def times(rng, count, latest=600):
    return sorted(rng.sample(range(latest), count))


def test_bookings_overlap_exactly_when_they_share_a_minute(rng):
    for latest in (60, 600, 10**6):
        a, b, c, d = times(rng, 4, latest)
        for one, other, shared in [
            ((a, d), (b, c), True),
            ((b, c), (a, d), True),
            ((a, c), (b, d), True),
            ((a, b), (b, c), False),
            ((c, d), (a, b), False),
        ]:
            assert overlap(one, other) == shared


def test_a_busy_period_lasts_until_everyone_has_left(rng):
    for count in (6, 8, 12, 60):
        start, *visits, end, later_start, later_end = times(rng, count)
        periods = [(start, end), (later_start, later_end)]
        bookings = [*periods, *zip(visits[::2], visits[1::2], strict=True)]
        rng.shuffle(bookings)
        assert busy_periods(bookings) == periods
    # Twelve periods, in each of which a booking holds a second, and that one a third.
    moments = times(rng, 72, 10**4)
    groups = [moments[at : at + 6] for at in range(0, 72, 6)]
    bookings = [(group[depth], group[-1 - depth]) for group in groups for depth in range(3)]
    periods = bookings[::3]
    rng.shuffle(bookings)
    assert busy_periods(bookings) == periods


def test_a_socket_is_free_from_the_minute_that_its_booking_ends(rng):
    for sockets in (1, 2, 3, rng.randint(21, 30)):
        bookings = []
        # Every socket changes hands while all of them are in use.
        for _ in range(sockets):
            handover = rng.randint(100, 199)
            bookings += [(rng.randint(0, 99), handover), (handover, rng.randint(200, 299))]
        rng.shuffle(bookings)
        assert sockets_needed(bookings) == sockets
    # Every socket changes hands at the same minutes, again and again.
    sockets = rng.randint(3, 5)
    assert sockets_needed(list(pairwise(times(rng, 8))) * sockets) == sockets
