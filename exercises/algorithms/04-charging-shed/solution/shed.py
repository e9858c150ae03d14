"""The diary of the charging shed.

A booking is (start, end) in minutes, with start < end. It includes its start but not its end.
Bookings come in any order and may overlap. No function here changes the list that it is given.
"""


def overlap(a, b):
    """Whether two bookings have a minute in common."""
    a_start, a_end = a
    b_start, b_end = b
    return a_start < b_end and b_start < a_end


def has_shed_to_itself(wanted, bookings):
    """Whether the shed is empty for the whole of the wanted time."""
    return not any(overlap(wanted, booking) for booking in bookings)


def busy_periods(bookings):
    """The unbroken periods in which the shed is in use, in order of time."""
    periods = []
    for start, end in sorted(bookings):
        if periods and start <= periods[-1][1]:
            periods[-1] = (periods[-1][0], max(periods[-1][1], end))
        else:
            periods.append((start, end))
    return periods


def first_quiet(bookings, earliest, minutes):
    """The first time, from `earliest` on, when the shed stays empty for so many minutes."""
    time = earliest
    for start, end in busy_periods(bookings):
        if time + minutes <= start:
            break
        time = max(time, end)
    return time


def sockets_needed(bookings):
    """The greatest number of robots that are charging during the same minute."""
    events = [(start, 1) for start, _ in bookings] + [(end, -1) for _, end in bookings]
    charging = most = 0
    for _, change in sorted(events):
        charging += change
        most = max(most, charging)
    return most
