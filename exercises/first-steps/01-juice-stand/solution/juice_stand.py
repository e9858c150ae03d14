"""The till at Pip's juice stand."""

PRICES = {"apple": 3, "lemon": 2, "mango": 5}


def cost(juice, cups):
    """What some cups of one juice cost."""
    price = PRICES[juice]
    return price * cups


def total(order):
    """What a whole order costs, such as {"apple": 2, "mango": 1}."""
    coins = 0
    for juice, cups in order.items():
        coins += cost(juice, cups)
    return coins


def ticket(number, name):
    """The label for a cup, such as "Ticket 7 for Moss"."""
    return "Ticket " + str(number) + " for " + name
