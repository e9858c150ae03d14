import pytest
from props import Tape, bridge
from quake import first_from, safe_load, tremors

LOG = [(10, 3), (20, 7), (30, 2), (40, 5)]


def test_every_tremor_of_the_first_minute_is_reported():
    log = [(5, 1), (10, 9), (10, 8), (10, 7), (10, 6), (15, 2), (30, 1)]
    assert tremors(log, 10, 20) == [9, 8, 7, 6, 2]


def test_a_long_period_holds_the_whole_log():
    assert tremors(LOG, 0, 99) == [3, 7, 2, 5]


def test_the_load_of_a_cracked_bridge_is_found():
    found = [safe_load(bridge(bears=crates), most=8) for crates in range(9)]
    assert found == [0, 1, 2, 3, 4, 5, 6, 7, 8]


def test_a_period_includes_its_start_but_not_its_stop():
    assert tremors(LOG, 10, 30) == [3, 7]


@pytest.mark.parametrize(("minute", "position"), [(0, 0), (25, 2), (40, 3), (41, 4)])
def test_a_minute_is_found_in_the_log(minute, position):
    assert first_from(LOG, minute) == position


def test_an_empty_log_has_no_tremors():
    assert first_from([], 10) == 0
    assert tremors([], 0, 99) == []


def test_a_long_tape_takes_few_looks():
    assert first_from(Tape(entries_per_minute=1), 765_432) == 765_432


def test_a_busy_tape_takes_few_looks():
    assert first_from(Tape(entries_per_minute=100_000), 4) == 400_000


def test_the_load_is_never_more_than_the_most():
    assert safe_load(bridge(bears=100), most=8) == 8
    assert safe_load(bridge(bears=100), most=0) == 0


def test_a_great_bridge_takes_few_trips():
    assert safe_load(bridge(bears=654_321), most=1_000_000) == 654_321
