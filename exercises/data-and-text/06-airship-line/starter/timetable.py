"""Flights, and the file in which head office sends them."""

import csv
from dataclasses import dataclass
from datetime import datetime, timedelta

from clocks import ZONES, read_stamp


@dataclass
class Flight:
    """departs is on the origin's clock, and minutes is the time spent in the air."""

    ship: str
    origin: str
    destination: str
    departs: datetime
    minutes: int

    @property
    def arrives(self):
        """The moment of mooring, on the destination's clock."""
        # BUG 3: time in the air is added to the wall clock
        # hint: -10 xp Work out Flight.arrives on paper, in UTC, for the flight that fails.
        # What happens at its origin while it is in the air?
        # hint: -20 xp Adding a timedelta moves the digits on the clock face. If the zone's
        # offset changes on the way, that is not the time that really passed.
        # hint: -30 xp Convert departs to UTC first, and add the minutes to that.
        moored = self.departs + timedelta(minutes=self.minutes)
        return moored.astimezone(ZONES[self.destination])


def read_timetable(file):
    """The flights in an open CSV file."""
    flights = []
    for row in csv.DictReader(file):
        departs = read_stamp(row["departs"], row["from"])
        flights.append(Flight(row["ship"], row["from"], row["to"], departs, int(row["minutes"])))
    return flights
