"""Bills at the Lily Pad tearoom. All amounts are in pennies."""

MENU = {"tea": 150, "cocoa": 205, "scone": 120, "jam": 35}
LARGE_EXTRA = 60
SET_MENUS = {
    "cream tea": ["tea", "scone", "jam"],
    "nightcap": ["cocoa", "scone"],
}


def money(pennies):
    """An amount as it is printed, such as "2.05"."""
    crowns, rest = divmod(pennies, 100)
    return f"{crowns}.{rest:02}"


def row(label, pennies):
    """One row of a bill, such as "scone: 1.20"."""
    return f"{label}: {money(pennies)}"


def price(item):
    """The price of an item, such as "tea" or "large tea". KeyError if it is not on the menu."""
    name = item.removeprefix("large ")
    pennies = MENU[name]
    if name == item:
        return pennies
    # BUG 1: a large item's price is never returned
    # hint: -5 xp money() was given None. Go up the frames: which call gave pennies that value?
    # hint: -12 xp Step through price("large tea"). A function that ends without reaching a
    # return gives None.
    # hint: -20 xp At the end of price(), return pennies with the extra added.
    pennies += LARGE_EXTRA


def unpack(order):
    """The items of an order, with each set menu replaced by what it includes."""
    items = []
    for wish in order:
        if wish in SET_MENUS:
            # BUG 2: a set menu is added as a single item
            # hint: -5 xp price() was given a list. Go up a frame and print items. Who made it?
            # hint: -12 xp In unpack(), append() adds exactly one thing, even if that thing is a
            # list. The result is a list inside a list.
            # hint: -20 xp Use items.extend() for a set menu.
            items.append(SET_MENUS[wish])
        else:
            items.append(wish)
    return items


def item_rows(items):
    """A row for each item, and what they cost together."""
    rows = []
    total = 0
    for item in items:
        pennies = price(item)
        rows.append(row(item, pennies))
        total += pennies
    return rows, total


def bill(order, tip=0):
    """The rows of a bill: each item, then the tip if there is one, then the total."""
    rows, total = item_rows(unpack(order))
    if tip:
        # BUG 3: the tip's label and amount are swapped
        # hint: -5 xp money() was given text. Go up one frame, and print label and pennies.
        # hint: -12 xp Arguments are matched by position. Compare the call for the tip in bill()
        # with the def line of row().
        # hint: -20 xp Call row("tip", tip).
        rows.append(row(tip, "tip"))
    rows.append(row("total", total + tip))
    return rows
