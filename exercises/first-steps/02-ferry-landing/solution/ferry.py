"""The sums for Bramble's ferry."""

SEATS = 6
FARE = 2


def crossings(passengers):
    """The fewest crossings that take everyone over the river."""
    return (passengers + SEATS - 1) // SEATS


def clock(minutes):
    """Minutes since midnight as a clock shows them, such as "9:30" or "14:15"."""
    hour = minutes // 60
    minute = minutes % 60
    return f"{hour}:{minute:02}"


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
    if name in passes.split(", "):
        return 0
    return FARE
