"""Works out what things are made of.

Plans map each part to its components and how many of each it takes, such as
{"wheel": {"rim": 1, "spoke": 6}}. Anything that has no plan is a raw material.
"""


class CircularPlan(Exception):
    """A part is needed, directly or not, in order to make itself."""


def materials(plans, part, count=1):
    """How much of each raw material goes into `count` of the part. May raise CircularPlan."""
    return expand(plans, part, count, [])


def expand(plans, part, count, trail):
    if part not in plans:
        return {part: count}
    if part in trail:
        raise CircularPlan(part)
    # BUG 1: a part that is used twice is taken for a circle
    # hint: -5 xp Print the trail each time expand() is called for the crane.
    # hint: -15 xp Every call shares one list, so parts from a finished branch are still on it
    # when the next branch begins. It should hold only the parts above this one.
    # hint: -25 xp Give each call its own: trail = [*trail, part].
    trail.append(part)
    total = {}
    for component, each in plans[part].items():
        needed = expand(plans, component, count * each, trail)
        # BUG 2: one component's materials replace another's
        # hint: -5 xp Watch total in expand() as each of the rover's components is dealt with.
        # hint: -15 xp When two components need the same material, update() keeps only the
        # later amount.
        # hint: -25 xp Loop over needed, and add each amount to total.get(material, 0).
        total.update(needed)
    return total


def contains(plans, part, wanted):
    """Whether the part is the wanted thing, or has it inside at any depth.

    The wanted thing may be a part or a raw material. The plans must not be circular.
    """
    if part == wanted:
        return True
    # BUG 3: only the first component is searched
    # hint: -5 xp Which parts does contains() visit when it looks for copper in a rover?
    # hint: -15 xp The loop returns on its first turn, even when the answer there is False.
    # hint: -25 xp Return from the loop only when the inner call says True, or use any().
    for component in plans.get(part, {}):
        return contains(plans, component, wanted)
    return False


def recall(plans, faulty):
    """Every part with a plan that is faulty or has the faulty thing inside, sorted by name."""
    return sorted(part for part in plans if contains(plans, part, faulty))
