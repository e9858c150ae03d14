from ferry import clock, crossings, fare

NAMES = ["Briar", "Clover", "Hazel", "Holly", "Newt", "Reed", "Rush", "Sorrel", "Thorn", "Willow"]


def test_full_boats_need_no_extra_crossing(rng):
    for most in [12, 60, 200, 90000]:
        boats = rng.randint(most // 3, most)
        assert crossings(boats * 6) == boats
        assert crossings(boats * 6 + rng.randint(1, 5)) == boats + 1


def test_a_clock_shows_its_minutes_as_two_digits(rng):
    for minute in rng.sample(range(10), 10):
        hour = rng.randint(1, 23)
        assert clock(hour * 60 + minute) == f"{hour}:0{minute}"
    for hour in range(1, 24):
        minute = rng.randrange(10)
        assert clock(hour * 60 + minute) == f"{hour}:0{minute}"
        assert clock(hour * 60 + minute + 10) == f"{hour}:1{minute}"


def test_only_those_who_hold_a_pass_ride_for_free(rng):
    for form, others in [("{}wood", 2), ("Little {}", 2), ("{} Junior", 0), ("Mc{}-Lee", 9)]:
        name, *holders = rng.sample(NAMES, 1 + others)
        holders.insert(rng.randint(0, others), form.format(name))
        passes = ", ".join(holders)
        assert fare(name, passes) == 2
        for holder in holders:
            assert fare(holder, passes) == 0
