"""Posters and wages. Both functions accept any iterable of bookings."""


def poster(town, bookings):
    """The acts in running order, or a notice if there are none."""
    bookings = list(bookings)
    if not bookings:
        return f"{town}: no show"
    return f"{town}: " + ", ".join(booking.act for booking in bookings)


def wages(purse, bookings):
    """Each act's share of the purse, by its minutes in the ring, rounded down to a crown."""
    bookings = list(bookings)
    total = sum(booking.minutes for booking in bookings)
    return {booking.act: purse * booking.minutes // total for booking in bookings}
