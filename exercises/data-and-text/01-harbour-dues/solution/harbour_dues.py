"""Works out what a ship owes the harbour, and what each of its owners pays."""

import json
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")


def read_tariff(text):
    """From JSON, the rate in crowns a tonne for each cargo, exactly as it is written."""
    rates = json.loads(text, parse_float=Decimal)
    return {cargo: Decimal(rate) for cargo, rate in rates.items()}


def dues(hold, tariff):
    """The charge for a hold of {cargo: tonnes}, rounded once, to the cent, as the by-laws say."""
    exact = Decimal()
    for cargo, tonnes in hold.items():
        exact += tonnes * tariff[cargo]
    return exact.quantize(CENT, rounding=ROUND_HALF_UP)


def shares(total, count):
    """The total in count shares, as nearly equal as whole cents allow, the larger ones first."""
    each, spare = divmod(int(total * 100), count)
    return [(each + 1) * CENT] * spare + [each * CENT] * (count - spare)


def invoice(hold, tariff, owners):
    """A line for each owner, then one for the total."""
    total = dues(hold, tariff)
    amounts = shares(total, len(owners))
    lines = [f"{owner}: {amounts[place]}" for place, owner in enumerate(owners)]
    return [*lines, f"Total: {total}"]
