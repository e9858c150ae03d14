from roadworks import beacon_positions, roughest_stretch, trips


def test_beacons_on_a_road_of_25_metres():
    assert beacon_positions(25, 10) == [0, 10, 20, 25]


def test_beacons_on_a_road_of_30_metres():
    assert beacon_positions(30, 10) == [0, 10, 20, 30]


def test_beacons_on_a_very_short_road():
    assert beacon_positions(1, 10) == [0, 1]


def test_six_beacons_in_threes():
    assert trips([0, 10, 20, 30, 40, 50], 3) == [[0, 10, 20], [30, 40, 50]]


def test_four_beacons_in_threes():
    assert trips([0, 10, 20, 30], 3) == [[0, 10, 20], [30]]


def test_with_nothing_to_carry_the_robot_stays_home():
    assert trips([], 3) == []


def test_the_roughest_stretch_may_be_anywhere():
    assert roughest_stretch([8, 9, 1, 1, 1], 2) == 0
    assert roughest_stretch([1, 1, 8, 9, 1], 2) == 2
    assert roughest_stretch([1, 1, 1, 8, 9], 2) == 3


def test_a_stretch_is_judged_by_its_total():
    assert roughest_stretch([9, 0, 0, 5, 5, 0], 2) == 3


def test_the_first_of_equal_stretches_wins():
    assert roughest_stretch([0, 4, 4, 0, 4, 4, 0], 2) == 1


def test_a_stretch_may_be_the_whole_road():
    assert roughest_stretch([3, 1, 2], 3) == 0


def test_too_few_readings_make_no_stretch():
    assert roughest_stretch([3, 1], 3) is None
