from shed import busy_periods, overlap, sockets_needed


def times(rng, count):
    return sorted(rng.sample(range(600), count))


def test_bookings_overlap_exactly_when_they_share_a_minute(rng):
    for _ in range(2):
        a, b, c, d = times(rng, 4)
        for one, other, shared in [
            ((a, d), (b, c), True),
            ((b, c), (a, d), True),
            ((a, c), (b, d), True),
            ((a, b), (b, c), False),
            ((c, d), (a, b), False),
        ]:
            assert overlap(one, other) == shared


def test_a_busy_period_lasts_until_everyone_has_left(rng):
    for _ in range(5):
        start, *visits, end, later_start, later_end = times(rng, rng.choice([6, 8]))
        periods = [(start, end), (later_start, later_end)]
        bookings = [*periods, *zip(visits[::2], visits[1::2], strict=True)]
        rng.shuffle(bookings)
        assert busy_periods(bookings) == periods


def test_a_socket_is_free_from_the_minute_that_its_booking_ends(rng):
    for _ in range(5):
        sockets, bookings = rng.randint(1, 3), []
        # Every socket changes hands while all of them are in use.
        for _ in range(sockets):
            handover = rng.randint(100, 199)
            bookings += [(rng.randint(0, 99), handover), (handover, rng.randint(200, 299))]
        rng.shuffle(bookings)
        assert sockets_needed(bookings) == sockets
