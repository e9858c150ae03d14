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
                # BUG 4: wages are announced before they are final
                # hint: -10 xp In pay_wages(), what can still go wrong after the first dwarf has
                # been told?
                # hint: -20 xp A rollback cannot call back a message. Even after the last posting,
                # the commit itself may be refused.
                # hint: -30 xp Call notify in a second loop, after the transaction has ended and
                # outside the try.
                notify(name, gold)
    except sqlite3.IntegrityError as error:
        raise PayrollRefused(f"{employer} cannot pay these wages") from error
    # BUG 4
