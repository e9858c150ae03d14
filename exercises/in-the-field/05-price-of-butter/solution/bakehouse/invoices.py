"""New prices from a supplier."""

from bakehouse.labels import labels


def read_invoice(text):
    """The prices in lines such as "butter 24". If one comes twice, the later counts.

    Lines may be indented, and there may be blank ones before the first and after the last.
    """
    prices = {}
    for line in text.strip().splitlines():
        name, pence = line.strip().rsplit(maxsplit=1)
        prices[name] = int(pence)
    return prices


def apply_invoice(costing, text):
    """Take the new prices. Returns the labels that must be written again."""
    before = labels(costing)
    for ingredient, pence in read_invoice(text).items():
        costing.set_price(ingredient, pence)
    return {name: label for name, label in labels(costing).items() if label != before[name]}
