from roadworks import beacon_positions, roughest_stretch, trips


def test_any_road_has_one_beacon_at_each_end(rng):
    for gaps, most in [(2, 12), (1, 99), (5, 99), (rng.randint(110, 130), 9999)]:
        spacing = rng.randint(most // 4, most)
        regular = [gap * spacing for gap in range(gaps)]
        for last_gap in (rng.randint(1, spacing - 1), spacing):
            length = regular[-1] + last_gap
            assert beacon_positions(length, spacing) == [*regular, length]


def test_beacons_go_out_in_as_few_loads_as_possible(rng):
    for capacity, full_loads in [(2, 1), (rng.randint(4, 5), 2), (3, 21), (rng.randint(21, 30), 1)]:
        for last_load in (capacity, rng.randint(1, capacity - 1)):
            sizes = [capacity] * full_loads + [last_load]
            beacons = sorted(rng.sample(range(100), sum(sizes)))
            waiting = iter(beacons)
            loads = [[next(waiting) for _ in range(size)] for size in sizes]
            assert trips(beacons, capacity) == loads


def test_the_roughest_stretch_is_found_wherever_it_lies(rng):
    for width, smooth in [(2, rng.randint(1, 2)), (1, 5), (4, 4), (rng.randint(11, 15), 50)]:
        for start in (smooth, rng.randrange(smooth)):
            jolts = [rng.randint(0, 9) for _ in range(smooth)]
            jolts[start:start] = [rng.randint(10, 30) for _ in range(width)]
            assert roughest_stretch(jolts, width) == start
