"""Searches by halves, for questions that are slow to ask.

A log is a sequence of (minute, strength) entries in order of time.
"""


def first_from(log, minute):
    """The position of the first entry stamped `minute` or later, or len(log) if there is none."""
    low, high = 0, len(log)
    while low < high:
        middle = (low + high) // 2
        stamp, _ = log[middle]
        if stamp < minute:
            low = middle + 1
        else:
            high = middle
    return low


def tremors(log, start, stop):
    """The strengths recorded from minute `start` up to, but not including, minute `stop`."""
    positions = range(first_from(log, start), first_from(log, stop))
    return [log[position][1] for position in positions]


def safe_load(holds, most):
    """The greatest load, from 0 to `most` crates, that the bridge bears.

    holds(crates) sends the cart over and tells whether the bridge bore it. The bridge always
    bears 0 crates, and if it bears a load then it bears every lighter one.
    """
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        if holds(middle):
            low = middle
        else:
            high = middle - 1
    return low
