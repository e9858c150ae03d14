"""Works out what each customer owes."""

import math


def price_list():
    """For each boat, the coins an hour, and how many fewer a club member pays."""
    return {
        "punt": {"hourly": 6, "discount": 1},
        "canoe": {"hourly": 4, "discount": 1},
    }


def charge(hire, prices, members):
    """The cost of one hire. An hour that has been started is paid in full."""
    hours = math.ceil(hire["minutes"] / 60)
    tariff = prices[hire["boat"]]
    if hire["name"] in members:
        # BUG 3: a member's discount stays in the price list
        # hint: -5 xp In the check with the coot, the hare's bill is right without the coot's
        # line. Keep both lines, and print prices each time that charge() starts.
        # hint: -12 xp tariff is the very dictionary that is inside prices, not a copy. Changing
        # it changes the price for every later hire.
        # hint: -20 xp Leave tariff as it is. For a member, return hours times the difference
        # between its "hourly" and its "discount".
        tariff["hourly"] -= tariff["discount"]
    return hours * tariff["hourly"]


def amounts_owed(hires, prices, members):
    """Each customer's name, with the cost of all their hires."""
    owed = {}
    for hire in hires:
        name = hire["name"]
        owed[name] = owed.get(name, 0) + charge(hire, prices, members)
    return owed
