"""The till at Pip's juice stand."""

PRICES = {"apple": 3, "lemon": 2, "mango": 5}


def cost(juice, cups):
    """What some cups of one juice cost."""
    price = PRICES[juice]
    # BUG 1: a misspelled name
    # hint: -2 xp Find the NameError. It names a line in cost(), and a word on that line.
    # hint: -5 xp Python knows nothing by that name. Compare it with the line above.
    # hint: -10 xp Change prise to price.
    return prise * cups


def total(order):
    """What a whole order costs, such as {"apple": 2, "mango": 1}."""
    coins = 0
    for juice, cups in order.items():
        coins += cost(juice, cups)
    return coins


def ticket(number, name):
    """The label for a cup, such as "Ticket 7 for Moss"."""
    # BUG 2: a number is added to text
    # hint: -2 xp Find the TypeError. It names a line in ticket(), and two kinds of value.
    # hint: -5 xp + can join text (str) to text, but number holds a whole number (int).
    # hint: -10 xp Write str(number) in place of number on that line.
    return "Ticket " + number + " for " + name
