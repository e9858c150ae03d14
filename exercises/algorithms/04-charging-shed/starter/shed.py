"""The diary of the charging shed.

A booking is (start, end) in minutes, with start < end. It includes its start but not its end.
Bookings come in any order and may overlap. No function here changes the list that it is given.
"""


def overlap(a, b):
    """Whether two bookings have a minute in common."""
    a_start, a_end = a
    b_start, b_end = b
    # BUG 1: a booking that surrounds another is not seen to overlap it
    # hint: -10 xp Take the two bookings of the digger and the sweeper. Give them to overlap()
    # in both orders.
    # hint: -15 xp It asks whether an end of a lies in b. Both can lie outside, one on each side.
    # hint: -30 xp Each must start before the other ends: a_start < b_end and b_start < a_end.
    return b_start <= a_start < b_end or b_start < a_end <= b_end


def has_shed_to_itself(wanted, bookings):
    """Whether the shed is empty for the whole of the wanted time."""
    return not any(overlap(wanted, booking) for booking in bookings)


def busy_periods(bookings):
    """The unbroken periods in which the shed is in use, in order of time."""
    periods = []
    for start, end in sorted(bookings):
        if periods and start <= periods[-1][1]:
            # BUG 2: a booking inside a longer one shortens the busy period
            # hint: -10 xp Print periods after each turn of the loop in busy_periods().
            # hint: -15 xp A booking that starts later does not always end later.
            # hint: -30 xp End the joined period at max(periods[-1][1], end).
            periods[-1] = (periods[-1][0], end)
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
    # BUG 3: an arrival is counted before a departure at the same minute
    # hint: -10 xp Print the events of (0, 20) and (20, 40) as sockets_needed() meets them.
    # hint: -15 xp Events at the same minute keep their order in the list, where arrivals come
    # first. For a moment both robots are counted.
    # hint: -30 xp Drop the key. Whole pairs sort by time, then put -1 before 1.
    for _, change in sorted(events, key=lambda event: event[0]):
        charging += change
        most = max(most, charging)
    return most
