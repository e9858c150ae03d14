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
    return pennies + LARGE_EXTRA


def unpack(order):
    """The items of an order, with each set menu replaced by what it includes."""
    items = []
    for wish in order:
        if wish in SET_MENUS:
            items.extend(SET_MENUS[wish])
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
        rows.append(row("tip", tip))
    rows.append(row("total", total + tip))
    return rows
