"""Flour, prices and paper bags at Hazel's bakery."""

GRAMS_PER_LOAF = 500
SPARE_LOAVES = 1
WEEKDAY_PRICE = 2
WEEKEND_PRICE = 3


def flour(loaves):
    """Grams of flour for the loaves that were ordered, and for the spare that Hazel bakes."""
    # BUG 1: only the spare loaf is multiplied
    # hint: -3 xp Predict flour(2), then run it. Which sum gives the number that you see?
    # hint: -8 xp Python multiplies before it adds, whichever is written first.
    # hint: -15 xp Put brackets round loaves + SPARE_LOAVES.
    return loaves + SPARE_LOAVES * GRAMS_PER_LOAF


def bun_price(day):
    """The price of one bun. It is higher on both days of the weekend."""
    # BUG 2: every day is a weekend
    # hint: -3 xp With day set to "Tuesday", predict the condition in bun_price(). Then print it.
    # hint: -8 xp Each side of "or" is a condition of its own. The right side is just "Sunday",
    # and text that is not empty counts as true.
    # hint: -15 xp Compare day on both sides: day == "Saturday" or day == "Sunday".
    if day == "Saturday" or "Sunday":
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
    # BUG 3: the trimmed name is thrown away
    # hint: -3 xp For bag("  pip ", 3), predict len(name) after each line. Then print it.
    # hint: -8 xp strip() does not change a string. It hands back the trimmed text, and
    # nothing here keeps it.
    # hint: -15 xp Write name = name.strip().
    name.strip()
    return f"{name.title()} x{buns}"
