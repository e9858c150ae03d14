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
    # BUG 1: the item after a spoiled one is never looked at
    # hint: -5 xp Print each item that the loop in clear_out() visits, with two spoiled ones
    # side by side.
    # hint: -15 xp The loop counts positions. Removing an item slides its neighbour into the
    # position that has just been visited.
    # hint: -25 xp Loop over a copy, list(shelf), while removing from the shelf itself.
    for item in shelf:
        if item.last_day < today:
            shelf.remove(item)
            spoiled.append(item)
    return spoiled


def fetch(shelf, positions):
    """Take off the items that a customer points at, and return them in the order asked.

    positions is a list of different places, counted from 0 on the shelf as the customer saw it.
    """
    # BUG 2: each item taken renumbers the rest
    # hint: -5 xp In fetch(), what stands at the second position once the first item has gone?
    # hint: -15 xp pop() moves everything on its right one place to the left, so the remaining
    # positions may be out of date.
    # hint: -25 xp Read all the items first. Then delete their positions, from the highest to
    # the lowest.
    basket = [shelf.pop(position) for position in positions]
    return basket


def pass_the_night(shelf, room):
    """Each item that multiplies, and was there at dusk, gains one twin at the right-hand end.

    They take turns from the left, for as long as the shelf holds fewer than room items.
    """
    # BUG 3: the twins have twins of their own
    # hint: -5 xp Count the turns that the loop in pass_the_night() takes for a single rabbit.
    # hint: -15 xp A loop over a list also reaches whatever is appended while it runs.
    # hint: -25 xp Loop over the shelf as it was at dusk: list(shelf).
    for item in shelf:
        if item.multiplies and len(shelf) < room:
            shelf.append(item)


def close_up(shelf, today, room):
    """Clear out, then let the night pass. Return the names for the disposal book."""
    spoiled = clear_out(shelf, today)
    pass_the_night(shelf, room)
    return [item.name for item in spoiled]
