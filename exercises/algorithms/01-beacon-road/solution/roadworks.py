"""Plans the work of a road-building robot. Distances are in whole metres."""


def beacon_positions(length, spacing):
    """Where the beacons stand, in order: one every `spacing` metres, and one at each end.

    The road starts at 0. The last gap may be shorter than the others. No two share a spot.
    """
    return [*range(0, length, spacing), length]


def trips(beacons, capacity):
    """The beacons in order, split into as few loads as possible. Only the last may be light."""
    count = (len(beacons) + capacity - 1) // capacity
    return [beacons[trip * capacity : (trip + 1) * capacity] for trip in range(count)]


def roughest_stretch(jolts, width):
    """Where the `width` neighbouring readings with the greatest total begin.

    Of equal stretches the first wins. If there are too few readings, the answer is None.
    """
    starts = range(len(jolts) - width + 1)
    return max(starts, key=lambda start: sum(jolts[start : start + width]), default=None)
