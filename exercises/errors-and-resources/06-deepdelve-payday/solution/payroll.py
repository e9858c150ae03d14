"""Pays a whole crew at once."""

import sqlite3

from ledger import post
from storage import transaction


class PayrollRefused(Exception):
    """Nobody has been paid."""


def pay_wages(db, employer, wages, notify):
    """Pay everyone in {name: gold}, or nobody. `notify` tells a dwarf of her pay.

    An overdraft or an unknown account raises PayrollRefused.
    """
    try:
        with transaction(db):
            for name, gold in wages.items():
                post(db, employer, -gold)
                post(db, name, gold)
    except sqlite3.IntegrityError as error:
        raise PayrollRefused(f"{employer} cannot pay these wages") from error
    for name, gold in wages.items():
        notify(name, gold)
