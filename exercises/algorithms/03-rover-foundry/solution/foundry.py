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
    trail = [*trail, part]
    total = {}
    for component, each in plans[part].items():
        needed = expand(plans, component, count * each, trail)
        for material, amount in needed.items():
            total[material] = total.get(material, 0) + amount
    return total


def contains(plans, part, wanted):
    """Whether the part is the wanted thing, or has it inside at any depth.

    The wanted thing may be a part or a raw material. The plans must not be circular.
    """
    if part == wanted:
        return True
    return any(contains(plans, component, wanted) for component in plans.get(part, {}))


def recall(plans, faulty):
    """Every part with a plan that is faulty or has the faulty thing inside, sorted by name."""
    return sorted(part for part in plans if contains(plans, part, faulty))
