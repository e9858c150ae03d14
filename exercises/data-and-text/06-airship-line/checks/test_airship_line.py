import io
from datetime import date, datetime

import pytest
from booking_hall import board, connections, departures
from clocks import ZONES, minutes_between, read_stamp
from timetable import Flight, read_timetable


def at(stamp, port="Ombrel"):
    return datetime.fromisoformat(stamp).astimezone(ZONES[port])


def flight(ship, stamp, minutes=60, origin="Ombrel", destination="Vesper"):
    return Flight(ship, origin, destination, at(stamp, origin), minutes)


def ships(flights):
    return [each.ship for each in flights]


def test_the_board_shows_the_ports_own_day_and_time():
    file = io.StringIO(
        "ship,from,to,departs,minutes\n"
        "Moth,Saffron,Vesper,2024-01-10T20:00Z,900\n"
        "Petrel,Saffron,Ombrel,2024-01-09T20:00Z,600\n"
        "Lark,Saffron,Vesper,2024-01-09T06:00Z,900\n"
    )
    lines = board(read_timetable(file), "Saffron", date(2024, 1, 10))
    assert lines == ["01:30 Petrel to Ombrel, due 06:00"]


def test_a_stamp_may_come_from_an_office_anywhere():
    moment = read_stamp("2024-07-01T12:00-03:00", "Ombrel")
    assert moment.isoformat() == "2024-07-01T16:00:00+01:00"


def test_a_stamp_that_could_mean_any_clock_is_refused():
    with pytest.raises(ValueError, match="2024-07-01T12:00"):
        read_stamp("2024-07-01T12:00", "Ombrel")


def test_a_ship_that_has_left_is_no_connection():
    inbound = flight("Petrel", "2024-01-10T11:00Z", 60, "Vesper", "Ombrel")
    assert connections([flight("Moth", "2024-01-10T11:50Z")], inbound) == []


def test_a_connection_may_be_on_the_next_day():
    inbound = flight("Petrel", "2024-01-10T11:00Z", 60, "Vesper", "Ombrel")
    assert ships(connections([flight("Moth", "2024-01-11T12:10Z")], inbound)) == ["Moth"]


def test_a_change_takes_three_quarters_of_an_hour():
    inbound = flight("Petrel", "2024-01-10T11:00Z", 60, "Vesper", "Ombrel")
    onward = [flight("Moth", "2024-01-10T12:44Z"), flight("Lark", "2024-01-10T12:45Z")]
    assert ships(connections(onward, inbound)) == ["Lark"]


def test_minutes_may_run_backward():
    assert minutes_between(at("2024-01-10T12:00Z"), at("2024-01-10T11:50Z")) == -10


def test_minutes_are_those_that_really_pass():
    assert minutes_between(at("2024-03-31T00:00Z"), at("2024-03-31T02:00:30Z")) == 120


@pytest.mark.parametrize(
    ("leaves", "due"),
    [
        pytest.param("2024-01-09T22:00Z", "2024-01-10T05:00:00-04:00", id="ordinary night"),
        pytest.param("2024-03-30T22:00Z", "2024-03-31T06:00:00-03:00", id="spring in Ombrel"),
        pytest.param("2024-10-26T22:00Z", "2024-10-27T06:00:00-03:00", id="autumn in Ombrel"),
        pytest.param("2024-03-09T22:00Z", "2024-03-10T06:00:00-03:00", id="spring in Vesper"),
    ],
)
def test_the_night_mail_always_takes_eleven_hours(leaves, due):
    assert flight("Night Mail", leaves, minutes=660).arrives.isoformat() == due


def test_ships_are_listed_as_they_leave_when_the_clocks_go_back():
    flights = [
        flight("Second", "2024-10-27T01:10+00:00"),
        flight("Third", "2024-10-27T03:00+00:00"),
        flight("First", "2024-10-27T01:40+01:00", minutes=600),
    ]
    assert ships(departures(flights, "Ombrel")) == ["First", "Second", "Third"]


def test_departures_are_this_ports_alone_and_run_from_day_to_day():
    flights = [
        flight("Lark", "2024-01-11T06:00Z"),
        flight("Petrel", "2024-01-10T12:00Z", origin="Saffron"),
        flight("Moth", "2024-01-10T23:00Z"),
    ]
    assert ships(departures(flights, "Ombrel")) == ["Moth", "Lark"]
