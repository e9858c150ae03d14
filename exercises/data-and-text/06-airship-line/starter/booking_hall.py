"""What passengers are told: the departure board, and the flights that they can change to."""

from clocks import minutes_between

SHORTEST_CHANGE = 45


def departures(flights, port):
    """The flights from a port, in the order in which they leave."""
    leaving = [flight for flight in flights if flight.origin == port]
    # BUG 4: the repeated hour is sorted by the clock face
    # hint: -10 xp In departures(), compare the two times that come out in the wrong order
    # with <. Then print them with their offsets.
    # hint: -20 xp Datetimes that share a tzinfo are compared by their digits alone. When the
    # clocks go back, the second 01:10 comes after the first 01:40.
    # hint: -30 xp Sort by flight.departs.timestamp(), or by the time converted to UTC.
    return sorted(leaving, key=lambda flight: flight.departs)


def board(flights, port, day):
    """A line for each flight that leaves on this day of the port's calendar."""
    return [
        f"{flight.departs:%H:%M} {flight.ship} to {flight.destination}, due {flight.arrives:%H:%M}"
        for flight in departures(flights, port)
        if flight.departs.date() == day
    ]


def connections(flights, inbound):
    """The flights that leave at least SHORTEST_CHANGE minutes after inbound moors, in order."""
    return [
        flight
        for flight in departures(flights, inbound.destination)
        if minutes_between(inbound.arrives, flight.departs) >= SHORTEST_CHANGE
    ]
