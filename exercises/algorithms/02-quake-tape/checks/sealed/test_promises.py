from props import Tape, bridge
from quake import first_from, safe_load


def log_of(rng, minutes):
    return [(minute, rng.randint(1, 9)) for minute in minutes]


def test_a_minute_may_come_before_or_after_any_entry(rng):
    for size in (2, 1, rng.randint(5, 7), rng.randint(110, 130)):
        minutes = sorted(rng.sample(range(2, 2000, 2), size))
        log = log_of(rng, minutes)
        position = rng.randrange(len(log))
        cases = [(minutes[-1] + rng.randint(1, 50), len(log)), (minutes[position] - 1, position)]
        for minute, expected in cases:
            assert first_from(log, minute) == expected


def test_the_first_entry_of_a_busy_minute_is_found(rng):
    for _ in range(4):
        minute = rng.randint(10, 99)
        earlier = sorted(rng.sample(range(minute), rng.randint(0, 2)))
        later = sorted(rng.sample(range(minute + 1, 200), rng.randint(0, 2)))
        log = log_of(rng, earlier + [minute] * rng.randint(5, 7) + later)
        assert first_from(log, minute) == len(earlier)
    ties, minute = rng.randint(1000, 9999), rng.randint(1, 99)
    assert first_from(Tape(entries_per_minute=ties), minute) == minute * ties


def test_the_load_of_any_bridge_is_found_in_few_trips(rng):
    for most in (rng.randint(2, 7), 1, rng.randint(9, 999), rng.randint(10**5, 10**6)):
        for bears in (most, rng.randrange(most), most - 1, 0):
            assert safe_load(bridge(bears), most) == bears, f"This bridge bears {bears} crates."
