from ferry import clock, crossings, fare

NAMES = ["Briar", "Clover", "Hazel", "Holly", "Newt", "Reed", "Rush", "Sorrel", "Thorn", "Willow"]


def test_full_boats_need_no_extra_crossing(rng):
    for _ in range(4):
        boats = rng.randint(4, 200)
        assert crossings(boats * 6) == boats
        assert crossings(boats * 6 + rng.randint(1, 5)) == boats + 1


def test_a_clock_shows_its_minutes_as_two_digits(rng):
    for minute in rng.sample(range(10), 10):
        hour = rng.randint(1, 23)
        assert clock(hour * 60 + minute) == f"{hour}:0{minute}"


def test_only_those_who_hold_a_pass_ride_for_free(rng):
    for form in ["{}wood", "Little {}", "{} Junior"]:
        name, *holders = rng.sample(NAMES, 3)
        holders.insert(rng.randint(0, 2), form.format(name))
        passes = ", ".join(holders)
        assert fare(name, passes) == 2
        assert fare(form.format(name), passes) == 0
