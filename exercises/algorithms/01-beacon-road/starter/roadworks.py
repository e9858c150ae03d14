"""Plans the work of a road-building robot. Distances are in whole metres."""


def beacon_positions(length, spacing):
    """Where the beacons stand, in order: one every `spacing` metres, and one at each end.

    The road starts at 0. The last gap may be shorter than the others. No two share a spot.
    """
    # BUG 1: the far end of the road has no beacon
    # hint: -5 xp Compare beacon_positions(20, 10) with beacon_positions(25, 10).
    # hint: -10 xp The range only holds multiples of spacing, and length need not be one.
    # hint: -15 xp Take range(0, length, spacing), which never holds length, and add length.
    return list(range(0, length + 1, spacing))


def trips(beacons, capacity):
    """The beacons in order, split into as few loads as possible. Only the last may be light."""
    # BUG 2: full loads are followed by an empty trip
    # hint: -5 xp How many loads does trips() make of 5 beacons in threes? And of 6?
    # hint: -10 xp The extra trip is for the leftovers, but it is made even when there are none.
    # hint: -15 xp Round up: count = (len(beacons) + capacity - 1) // capacity.
    count = len(beacons) // capacity + 1
    return [beacons[trip * capacity : (trip + 1) * capacity] for trip in range(count)]


def roughest_stretch(jolts, width):
    """Where the `width` neighbouring readings with the greatest total begin.

    Of equal stretches the first wins. If there are too few readings, the answer is None.
    """
    # BUG 3: the last stretch is never measured
    # hint: -5 xp Print the stretches that roughest_stretch() compares for five readings.
    # hint: -10 xp The last stretch begins at len(jolts) - width, and a range leaves out the
    # number that it stops at.
    # hint: -15 xp Use range(len(jolts) - width + 1).
    starts = range(len(jolts) - width)
    return max(starts, key=lambda start: sum(jolts[start : start + width]), default=None)
