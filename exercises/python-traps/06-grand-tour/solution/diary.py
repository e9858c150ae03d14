"""Reads the tour diary, which has a line for each booking: town, act, minutes."""

from typing import NamedTuple


class Booking(NamedTuple):
    act: str
    minutes: int


def bookings_in(diary, town):
    """The bookings for one town, in running order. An act appears at most once a town."""
    for line in diary.splitlines():
        if line.strip():
            place, act, minutes = (field.strip() for field in line.split(","))
            if place == town:
                yield Booking(act, int(minutes))
