"""Sets the regatta page of the Ombrel Foghorn."""

from itertools import groupby
from typing import NamedTuple


class Boat(NamedTuple):
    name: str
    sail: str
    fleet: str
    points: int


def programme(boats):
    """The boats by sail, such as "K-12": by the letters, then from the lowest number up."""
    return sorted(boats, key=sail_order)


def sail_order(boat):
    letters, number = boat.sail.split("-")
    return letters, int(number)


def standings(boats):
    """The boats from most points to fewest. Those that are level go by name, from A to Z."""
    return sorted(boats, key=lambda boat: (-boat.points, boat.name))


def fleet_of(boat):
    return boat.fleet


def fleet_tables(boats):
    """The standings within each fleet, as {fleet: boats}."""
    ranked = sorted(standings(boats), key=fleet_of)
    return {fleet: list(group) for fleet, group in groupby(ranked, key=fleet_of)}


def results_page(boats):
    """The lines to print: the fleets from A to Z, each followed by its boats."""
    lines = []
    for fleet, table in sorted(fleet_tables(boats).items()):
        lines.append(fleet.upper())
        lines.extend(f"{boat.name} ({boat.sail}), {boat.points}" for boat in table)
    return lines
