"""Flour, prices and paper bags at Hazel's bakery."""

GRAMS_PER_LOAF = 500
SPARE_LOAVES = 1
WEEKDAY_PRICE = 2
WEEKEND_PRICE = 3


def flour(loaves):
    """Grams of flour for the loaves that were ordered, and for the spare that Hazel bakes."""
    return (loaves + SPARE_LOAVES) * GRAMS_PER_LOAF


def bun_price(day):
    """The price of one bun. It is higher on both days of the weekend."""
    if day in ("Saturday", "Sunday"):
        return WEEKEND_PRICE
    return WEEKDAY_PRICE


def bill(buns, day):
    """What some buns cost. Every thirteenth bun is free."""
    free = buns // 13
    return (buns - free) * bun_price(day)


def bag(name, buns):
    """The label for a bag, such as "Old Moss x3".

    The name has no spaces at either end, and each of its words starts with a capital.
    """
    name = name.strip()
    return f"{name.title()} x{buns}"
