"""Searches by halves, for questions that are slow to ask.

A log is a sequence of (minute, strength) entries in order of time.
"""


def first_from(log, minute):
    """The position of the first entry stamped `minute` or later, or len(log) if there is none."""
    # BUG 1: the search cannot answer "after the last entry"
    # hint: -5 xp What is the greatest number that first_from() can ever return?
    # hint: -10 xp The answer always lies between the first low and the first high. One of the
    # answers in the docstring is outside them.
    # hint: -20 xp Start with high = len(log).
    low, high = 0, len(log) - 1
    while low < high:
        middle = (low + high) // 2
        stamp, _ = log[middle]
        # BUG 2: the search stops at any match, not the first
        # hint: -5 xp Follow first_from() on a log whose entries all have the same stamp.
        # hint: -10 xp An equal stamp at middle says nothing about the entries before it.
        # hint: -20 xp Remove the early return, so that an equal stamp sets high = middle.
        if stamp == minute:
            return middle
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
        # BUG 3: with two loads left, the lighter is tried for ever
        # hint: -5 xp Print low, middle and high on each turn of the loop in safe_load().
        # hint: -10 xp When high is low + 1, middle is low. If that load holds, nothing changes.
        # hint: -20 xp Round up in safe_load(): middle = (low + high + 1) // 2.
        middle = (low + high) // 2
        if holds(middle):
            low = middle
        else:
            high = middle - 1
    return low
