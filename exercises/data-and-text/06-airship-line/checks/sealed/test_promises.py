from datetime import datetime, timedelta, timezone

from booking_hall import departures
from clocks import ZONES, minutes_between, read_stamp
from timetable import Flight

SHIPS = ["Comet", "Kite", "Lark", "Moth", "Petrel", "Swift", "Thistle", "Zephyr"]
FORWARD = [
    ("Ombrel", "2024-03-31T01:00Z"),
    ("Vesper", "2024-03-10T06:00Z"),
    ("Ombrel", "2021-03-28T01:00Z"),
]
BACK = [
    ("Ombrel", "2024-10-27T01:00Z"),
    ("Vesper", "2024-11-03T05:00Z"),
    ("Vesper", "2021-11-07T05:00Z"),
]


def after(stamp, minutes):
    return datetime.fromisoformat(stamp) + timedelta(minutes=minutes)


def written(moment):
    return moment.isoformat(timespec="minutes")


def on_a_clock(moment, hours):
    """The moment as it is written where clocks are this far ahead of UTC."""
    return written(moment.astimezone(timezone(timedelta(hours=hours))))


def test_a_stamp_gives_the_same_moment_on_the_ports_clock(rng):
    for port, season, offset in [
        ("Saffron", "2024-05-01", 5.5),
        ("Vesper", "2024-05-01", -3),
        ("Ombrel", "2024-05-01", 1),
        ("Vesper", "2021-11-15", -4),
        ("Ombrel", "2021-11-15", 0),
    ]:
        moment = after(f"{season}T00:00Z", rng.randrange(150_000))
        for written_at in rng.choice([-8, -5, 0, 2, 3, 9]), rng.choice([-9.5, 5.75, 13]):
            stamp = on_a_clock(moment, written_at)
            assert written(read_stamp(stamp, port)) == on_a_clock(moment, offset)


def test_minutes_are_counted_over_any_gap_forward_or_backward(rng):
    for low, high in [
        (-1400, -1),
        (1440, 9000),
        (-9000, -1441),
        (1, 1400),
        (10**6, 10**7),
        (-(10**7), -(10**6)),
    ]:
        start, minutes = after("2024-01-01T00:00Z", rng.randrange(500_000)), rng.randint(low, high)
        assert minutes_between(start, start + timedelta(minutes=minutes)) == minutes


def test_a_flight_takes_its_minutes_even_when_the_clocks_change(rng):
    for origin, change in FORWARD + BACK:
        most = 400 if change.startswith("2024") else 9000
        before, beyond = rng.randint(most // 5, most), rng.randint(most // 3, most)
        departs, minutes = after(change, -before).astimezone(ZONES[origin]), before + beyond
        flight = Flight(rng.choice(SHIPS), origin, "Saffron", departs, minutes)
        assert written(flight.arrives) == on_a_clock(after(change, beyond), 5.5), (
            f"it leaves {origin} at {written(departs)}, and flies {minutes} minutes to Saffron"
        )


def test_flights_are_in_the_order_they_leave_even_when_the_clocks_go_back(rng):
    for port, change in BACK:
        half = 1 if change.startswith("2024") else 4
        ships = rng.sample(SHIPS, 2 * half)
        minutes = rng.sample(range(-29, 0), half) + rng.sample(range(30), half)
        moments = [after(change, each) for each in sorted(minutes)]
        leaving = list(zip(ships, (each.astimezone(ZONES[port]) for each in moments), strict=True))
        flights = [Flight(ship, port, "Saffron", at, rng.randint(500, 900)) for ship, at in leaving]
        times = ", and ".join(f"{ship} leaves at {written(at)}" for ship, at in leaving)
        for listed in flights[::-1], flights:
            assert [each.ship for each in departures(list(listed), port)] == ships, times
