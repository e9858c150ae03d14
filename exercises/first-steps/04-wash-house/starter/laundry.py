"""Bills and baskets at Suds's wash house."""

PRICES = {"sock": 1, "scarf": 3, "tea towel": 2}
ANYTHING_ELSE = 9


def entries(slip):
    """The items on a slip such as "scarf 2, tea towel 3", each with its count.

    Some customers leave a space after each comma, and some do not.
    """
    pairs = []
    for entry in slip.split(","):
        # BUG 1: items keep the space after the comma
        # hint: -4 xp In bill(), print(f"{item=} {price=}") on each turn. Look closely.
        # hint: -8 xp Cutting at "," leaves the space on the front of the next item, and
        # " sock" is not in PRICES.
        # hint: -16 xp In entries(), use entry.strip() before cutting off the count.
        item, count = entry.rsplit(" ", 1)
        pairs.append((item, int(count)))
    return pairs


def sort_into_piles(slip):
    """How many of each item there are in all."""
    piles = {}
    for item, count in entries(slip):
        # BUG 2: a later entry replaces an earlier one
        # hint: -4 xp In sort_into_piles(), print(f"{piles=}") at the end of each turn.
        # hint: -8 xp A dictionary holds one value for a key. When an item comes up again, its
        # earlier count is overwritten.
        # hint: -16 xp Add count to what is there already, which is piles.get(item, 0).
        piles[item] = count
    return piles


def bill(slip):
    """What it costs to wash everything on a slip."""
    coins = 0
    for item, count in sort_into_piles(slip).items():
        price = PRICES.get(item, ANYTHING_ELSE)
        coins += price * count
    return coins


def weights(tags):
    """The weight of each basket, from tags such as "Heron:900" that give its owner and grams."""
    baskets = {}
    for tag in tags:
        owner, grams = tag.split(":")
        # BUG 3: weights are compared as text
        # hint: -4 xp In first_in_the_tub(), print(f"{baskets=}"). What kind of values are they?
        # hint: -8 xp split() hands back text, and text is compared one character at a time.
        # So "900" counts as more than "1200".
        # hint: -16 xp In weights(), store int(grams).
        baskets[owner] = grams
    return baskets


def first_in_the_tub(tags):
    """The owner of the heaviest basket. Each owner brings one basket."""
    baskets = weights(tags)
    return max(baskets, key=baskets.get)
