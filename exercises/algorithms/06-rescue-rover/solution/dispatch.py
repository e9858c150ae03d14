"""Plans the rescue of a stranded robot."""

from dataclasses import dataclass

from routes import fewest_steps, least_charge


@dataclass
class Plan:
    rover: str
    charge: int
    drone_steps: int


def round_trip(terrain, base, casualty):
    """The least charge that takes a rover to the casualty and home, or None if there is no way."""
    out = least_charge(terrain, base, casualty)
    if out is None:
        return None
    return out + least_charge(terrain, casualty, base)


def plan_rescue(terrain, base, casualty, batteries):
    """A plan for the rover with the least charge that is enough, or None if none can do it.

    batteries maps each rover's name to its charge. A rover may get home with nothing to spare.
    """
    needed = round_trip(terrain, base, casualty)
    if needed is None:
        return None
    able = [name for name, charge in batteries.items() if charge >= needed]
    if not able:
        return None
    return Plan(min(able, key=batteries.get), needed, fewest_steps(terrain, base, casualty))
