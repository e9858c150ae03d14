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
    # BUG 1: sail numbers are compared as text
    # hint: -5 xp Print sail_order() for the sails K-9 and K-10, and compare the two results.
    # hint: -10 xp split() gives strings, which are compared a character at a time: "1" comes
    # before "9", and that settles it.
    # hint: -20 xp Put int(number) in the key.
    return letters, number


def standings(boats):
    """The boats from most points to fewest. Those that are level go by name, from A to Z."""
    # BUG 2: the tie-break is reversed along with the points
    # hint: -5 xp Give standings() three boats with the same points.
    # hint: -10 xp reverse=True applies to the whole key, and the name is part of the key.
    # hint: -20 xp Drop reverse=True, and sort by (-boat.points, boat.name).
    return sorted(boats, key=lambda boat: (boat.points, boat.name), reverse=True)


def fleet_of(boat):
    return boat.fleet


def fleet_tables(boats):
    """The standings within each fleet, as {fleet: boats}."""
    # BUG 3: a fleet is grouped in pieces, and only the last is kept
    # hint: -5 xp In fleet_tables(), print each fleet that groupby() yields. Count them.
    # hint: -10 xp groupby() only gathers neighbours. A fleet that turns up again starts a new
    # group, which replaces the earlier one in the dictionary.
    # hint: -20 xp Sort the standings by fleet_of before grouping. The sort is stable, so each
    # fleet keeps its order.
    ranked = standings(boats)
    return {fleet: list(group) for fleet, group in groupby(ranked, key=fleet_of)}


def results_page(boats):
    """The lines to print: the fleets from A to Z, each followed by its boats."""
    lines = []
    for fleet, table in sorted(fleet_tables(boats).items()):
        lines.append(fleet.upper())
        lines.extend(f"{boat.name} ({boat.sail}), {boat.points}" for boat in table)
    return lines
