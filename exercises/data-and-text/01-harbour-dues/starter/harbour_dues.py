"""Works out what a ship owes the harbour, and what each of its owners pays."""

import json
from decimal import Decimal

CENT = Decimal("0.01")


def read_tariff(text):
    """From JSON, the rate in crowns a tonne for each cargo, exactly as it is written."""
    # BUG 1: the rates pass through floats
    # hint: -5 xp Print what read_tariff('{"salt": 0.145}') returns.
    # hint: -10 xp json.loads() makes 0.145 a float, the nearest binary fraction. Decimal()
    # then copies that float faithfully, error and all.
    # hint: -15 xp Pass parse_float=Decimal to json.loads().
    rates = json.loads(text)
    return {cargo: Decimal(rate) for cargo, rate in rates.items()}


def dues(hold, tariff):
    """The charge for a hold of {cargo: tonnes}, rounded once, to the cent, as the by-laws say."""
    exact = Decimal()
    for cargo, tonnes in hold.items():
        exact += tonnes * tariff[cargo]
    # BUG 2: half a cent goes to the even neighbour
    # hint: -5 xp Ask dues() for charges of exactly 0.125 and 0.135. Which way does each go?
    # hint: -10 xp Unless told otherwise, quantize() settles a tie by choosing the even digit.
    # hint: -15 xp Import ROUND_HALF_UP from decimal, and pass it to quantize() as rounding.
    return exact.quantize(CENT)


def shares(total, count):
    """The total in count shares, as nearly equal as whole cents allow, the larger ones first."""
    # BUG 3: the shares do not add up to the total
    # hint: -5 xp Add up what shares() returns for 10.00 and three owners.
    # hint: -10 xp No single rounded amount, taken three times, makes 10.00. The cents that
    # are left over have to go to somebody.
    # hint: -15 xp Use divmod() on the total in cents. Everyone pays the quotient, and the
    # remainder says how many owners, from the first, pay one cent more.
    each = (total / count).quantize(CENT)
    return [each] * count


def invoice(hold, tariff, owners):
    """A line for each owner, then one for the total."""
    total = dues(hold, tariff)
    amounts = shares(total, len(owners))
    lines = [f"{owner}: {amounts[place]}" for place, owner in enumerate(owners)]
    return [*lines, f"Total: {total}"]
