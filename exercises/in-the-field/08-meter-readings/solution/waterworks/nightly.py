"""The nightly job. It takes lines such as "wm-104, 2031-04-30, 5120"."""

from dataclasses import dataclass, field

from waterworks import meters, readings, tariff
from waterworks.database import change, first_row


class Refused(Exception):
    pass


@dataclass
class Night:
    billed: list[tuple[str, int]] = field(default_factory=list)
    """Each bill's customer, and its pence."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    """Each line that was not accepted, and why."""


def read_line(line):
    try:
        serial, day, units = (part.strip() for part in line.split(","))
        return serial, day, int(units)
    except ValueError:
        raise Refused("unreadable") from None


def bill(db, serial, day, units):
    """Stores the reading, and a bill of the same day, even if no water was used."""
    customer = meters.customer_of(db, serial)
    if customer is None:
        raise Refused("unknown meter")
    last_day, last_units = readings.latest(db, serial) or ("", 0)
    if day <= last_day:
        raise Refused("not the newest reading")
    if units < last_units:
        raise Refused("the meter ran backwards")
    pence = tariff.price(db, units - last_units)
    readings.record(db, serial, day, units)
    change(db, "INSERT INTO bills VALUES (?, ?, ?)", customer, day, pence)
    return customer, pence


def run_night(db, lines):
    """A doubtful line is refused, and the night goes on. An error of the database is raised."""
    night = Night()
    with db:
        for line in lines:
            try:
                night.billed.append(bill(db, *read_line(line)))
            except Refused as reason:
                night.refused.append((line, str(reason)))
    return night


def total_billed(db, customer):
    return first_row(db, "SELECT sum(pence) FROM bills WHERE customer = ?", customer)[0] or 0
