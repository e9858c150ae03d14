from roadworks import beacon_positions, roughest_stretch, trips


def test_any_road_has_one_beacon_at_each_end(rng):
    for _ in range(5):
        spacing = rng.randint(3, 99)
        regular = [gap * spacing for gap in range(rng.randint(1, 5))]
        for last_gap in (rng.randint(1, spacing - 1), spacing):
            length = regular[-1] + last_gap
            assert beacon_positions(length, spacing) == [*regular, length]


def test_beacons_go_out_in_as_few_loads_as_possible(rng):
    for _ in range(4):
        capacity, full_loads = rng.randint(2, 5), rng.randint(1, 3)
        for last_load in (capacity, rng.randint(1, capacity - 1)):
            sizes = [capacity] * full_loads + [last_load]
            beacons = sorted(rng.sample(range(100), sum(sizes)))
            waiting = iter(beacons)
            loads = [[next(waiting) for _ in range(size)] for size in sizes]
            assert trips(beacons, capacity) == loads


def test_the_roughest_stretch_is_found_wherever_it_lies(rng):
    for _ in range(4):
        width, smooth = rng.randint(1, 4), rng.randint(1, 5)
        for start in (smooth, rng.randrange(smooth)):
            jolts = [rng.randint(0, 9) for _ in range(smooth)]
            jolts[start:start] = [rng.randint(10, 30) for _ in range(width)]
            assert roughest_stretch(jolts, width) == start
