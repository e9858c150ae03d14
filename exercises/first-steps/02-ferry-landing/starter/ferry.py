"""The sums for Bramble's ferry."""

SEATS = 6
FARE = 2


def crossings(passengers):
    """The fewest crossings that take everyone over the river."""
    # BUG 1: full boats get an extra crossing
    # hint: -3 xp Try crossings() on every number from 0 to 13. Which answers are wrong?
    # hint: -7 xp The + 1 is for passengers left over after the full boats. It is added even
    # when nobody is left over.
    # hint: -15 xp Add 1 only if passengers % SEATS is more than 0.
    return passengers // SEATS + 1


def clock(minutes):
    """Minutes since midnight as a clock shows them, such as "9:30" or "14:15"."""
    hour = minutes // 60
    minute = minutes % 60
    # BUG 2: minutes under ten lose their zero
    # hint: -3 xp Try clock() on 598, 599, 600 and 601. When does it start to look odd?
    # hint: -7 xp A clock always shows two digits of minutes. Python writes a number with as
    # few digits as it can.
    # hint: -15 xp Write {minute:02} in the f-string, to pad the minutes with a zero.
    return f"{hour}:{minute}"


def board(first, gap, boats):
    """The departure times of some boats, gap minutes apart."""
    times = []
    for boat in range(boats):
        times.append(clock(first + boat * gap))
    return times


def fare(name, passes):
    """What a passenger pays. Those who hold a pass ride for free.

    passes is a line from Bramble's notebook, such as "Fern, Old Moss, Wren".
    """
    # BUG 3: part of a name counts as a pass
    # hint: -3 xp Call fare() for each passenger in the failing check. What do those who ride
    # for free have in common with the notebook?
    # hint: -7 xp passes is one piece of text, so "in" finds letters anywhere inside it, even
    # in the middle of someone else's name.
    # hint: -15 xp Look in a list of whole names: passes.split(", ").
    if name in passes:
        return 0
    return FARE
