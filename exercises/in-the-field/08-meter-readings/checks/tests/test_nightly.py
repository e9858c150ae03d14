import sqlite3
from contextlib import closing

import pytest
from sample import make_town
from waterworks import meters, readings, tariff
from waterworks.database import new_database
from waterworks.nightly import run_night, total_billed


@pytest.fixture
def db():
    db = new_database()
    tariff.set_band(db, 0, 2)
    tariff.set_band(db, 10, 5)
    meters.add_meter(db, "WM-1", "Ash", "2031-01-01")
    readings.record(db, "WM-1", "2031-01-28", 100)
    yield db
    db.close()


def test_the_water_since_the_last_reading_is_billed_band_by_band(db):
    assert run_night(db, ["WM-1, 2031-02-28, 113"]).billed == [("Ash", 35)]
    assert total_billed(db, "Ash") == 35


def test_a_meter_is_found_in_lower_case(db):
    assert run_night(db, ["wm-1, 2031-02-28, 101"]).billed == [("Ash", 2)]


def test_a_refitted_meter_starts_from_zero(db):
    meters.refit(db, "WM-1", "2031-02-10")
    assert run_night(db, ["WM-1, 2031-02-28, 4"]).billed == [("Ash", 8)]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("WM-1, 2031-02-28", "unreadable"),
        ("WM-9, 2031-02-28, 113", "unknown meter"),
        ("WM-1, 2031-01-28, 113", "not the newest reading"),
        ("WM-1, 2031-02-28, 99", "the meter ran backwards"),
    ],
)
def test_a_doubtful_line_is_refused(db, line, why):
    assert run_night(db, [line]).refused == [(line, why)]
    assert total_billed(db, "Ash") == 0


def test_a_bill_is_stored_even_if_no_water_was_used(db):
    assert run_night(db, ["WM-1, 2031-02-28, 100"]).billed == [("Ash", 0)]
    bills = db.execute("SELECT customer, day, pence FROM bills").fetchall()
    assert bills == [("Ash", "2031-02-28", 0)]


def test_a_meter_is_known_even_if_its_customer_has_no_name(db):
    meters.add_meter(db, "WM-2", "", "2031-01-01")
    assert run_night(db, ["WM-2, 2031-02-28, 1"]).billed == [("", 2)]


def test_an_error_of_the_database_is_not_blamed_on_the_line(db):
    db.execute("PRAGMA query_only = ON")
    with pytest.raises(sqlite3.OperationalError):
        run_night(db, ["WM-1, 2031-02-28, 113"])


def test_the_sample_town_and_its_bills_stay_the_same():
    db, lines = make_town(50)
    with closing(db):
        assert not db.in_transaction
        night = run_night(db, lines)
    assert lines[0] == "WM-0, 2031-06-28, 286"
    assert (len(night.billed), sum(pence for _, pence in night.billed)) == (50, 42417)
