"""Posters and wages. Both functions accept any iterable of bookings."""


def poster(town, bookings):
    """The acts in running order, or a notice if there are none."""
    # BUG 1: an empty generator passes for a full programme
    # hint: -10 xp What kind of object does poster() get from plan(), and what does bool() say
    # about it?
    # hint: -20 xp A generator is truthy even if it will yield nothing. The only way to find out
    # is to read it.
    # hint: -30 xp Turn bookings into a list before testing it.
    if not bookings:
        return f"{town}: no show"
    return f"{town}: " + ", ".join(booking.act for booking in bookings)


def wages(purse, bookings):
    """Each act's share of the purse, by its minutes in the ring, rounded down to a crown."""
    # BUG 2: adding up the minutes uses up the bookings
    # hint: -10 xp wages() works when given a list. Count how often it goes through bookings.
    # hint: -20 xp An iterator can be read once. After sum(), nothing is left for the second
    # loop.
    # hint: -30 xp Turn bookings into a list first, and use that list both times.
    total = sum(booking.minutes for booking in bookings)
    return {booking.act: purse * booking.minutes // total for booking in bookings}
