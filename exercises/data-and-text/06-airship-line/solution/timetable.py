"""Flights, and the file in which head office sends them."""

import csv
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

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
        moored = self.departs.astimezone(UTC) + timedelta(minutes=self.minutes)
        return moored.astimezone(ZONES[self.destination])


def read_timetable(file):
    """The flights in an open CSV file."""
    flights = []
    for row in csv.DictReader(file):
        departs = read_stamp(row["departs"], row["from"])
        flights.append(Flight(row["ship"], row["from"], row["to"], departs, int(row["minutes"])))
    return flights
