"""Bills and baskets at Suds's wash house."""

PRICES = {"sock": 1, "scarf": 3, "tea towel": 2}
ANYTHING_ELSE = 9


def entries(slip):
    """The items on a slip such as "scarf 2, tea towel 3", each with its count.

    Some customers leave a space after each comma, and some do not.
    """
    pairs = []
    for entry in slip.split(","):
        item, count = entry.strip().rsplit(" ", 1)
        pairs.append((item, int(count)))
    return pairs


def sort_into_piles(slip):
    """How many of each item there are in all."""
    piles = {}
    for item, count in entries(slip):
        piles[item] = piles.get(item, 0) + count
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
        baskets[owner] = int(grams)
    return baskets


def first_in_the_tub(tags):
    """The owner of the heaviest basket. Each owner brings one basket."""
    baskets = weights(tags)
    return max(baskets, key=baskets.get)
