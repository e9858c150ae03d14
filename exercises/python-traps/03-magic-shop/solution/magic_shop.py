"""Looks after the shelf at Thimblewick's Magic Shop.

A shelf is a list of items, from left to right. The till and the window display hold the
same list, so each function updates the shelf that it is given.
"""

from typing import NamedTuple


class Item(NamedTuple):
    name: str
    last_day: int
    multiplies: bool = False


def clear_out(shelf, today):
    """Take off whatever is past its last day, and return it, from left to right."""
    spoiled = []
    for item in list(shelf):
        if item.last_day < today:
            shelf.remove(item)
            spoiled.append(item)
    return spoiled


def fetch(shelf, positions):
    """Take off the items that a customer points at, and return them in the order asked.

    positions is a list of different places, counted from 0 on the shelf as the customer saw it.
    """
    basket = [shelf[position] for position in positions]
    for position in sorted(positions, reverse=True):
        del shelf[position]
    return basket


def pass_the_night(shelf, room):
    """Each item that multiplies, and was there at dusk, gains one twin at the right-hand end.

    They take turns from the left, for as long as the shelf holds fewer than room items.
    """
    for item in list(shelf):
        if item.multiplies and len(shelf) < room:
            shelf.append(item)


def close_up(shelf, today, room):
    """Clear out, then let the night pass. Return the names for the disposal book."""
    spoiled = clear_out(shelf, today)
    pass_the_night(shelf, room)
    return [item.name for item in spoiled]
