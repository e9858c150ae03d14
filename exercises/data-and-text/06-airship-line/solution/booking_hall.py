"""What passengers are told: the departure board, and the flights that they can change to."""

from clocks import minutes_between

SHORTEST_CHANGE = 45


def departures(flights, port):
    """The flights from a port, in the order in which they leave."""
    leaving = [flight for flight in flights if flight.origin == port]
    return sorted(leaving, key=lambda flight: flight.departs.timestamp())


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
