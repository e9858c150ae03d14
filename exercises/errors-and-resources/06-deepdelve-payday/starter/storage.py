"""The bank's database."""

import sqlite3
from contextlib import contextmanager

SCHEMA = (
    """CREATE TABLE IF NOT EXISTS accounts (
        name TEXT PRIMARY KEY,
        gold INTEGER NOT NULL CHECK (gold >= 0)
    )""",
    """CREATE TABLE IF NOT EXISTS entries (
        id INTEGER PRIMARY KEY,
        account TEXT NOT NULL REFERENCES accounts (name) DEFERRABLE INITIALLY DEFERRED,
        amount INTEGER NOT NULL
    )""",
)


def connect(path):
    """Open the books, creating the tables if need be. Every rule of the schema is enforced."""
    db = sqlite3.connect(path, isolation_level=None)
    # BUG 1: foreign keys are never switched on
    # hint: -10 xp Run db.execute("PRAGMA foreign_keys").fetchone() on a connection from
    # connect().
    # hint: -20 xp SQLite silently ignores a change to this setting while a transaction is open.
    # hint: -30 xp In connect(), run the PRAGMA before the with block.
    with transaction(db):
        # BUG 1
        db.execute("PRAGMA foreign_keys = ON")
        for statement in SCHEMA:
            db.execute(statement)
    return db


@contextmanager
def transaction(db):
    """Keep all of a block's changes or none, and leave the connection ready for more work."""
    db.execute("BEGIN")
    try:
        yield
        # BUG 2: a failed commit leaves the transaction open
        # hint: -10 xp In transaction(), which line raises when a deferred constraint is broken?
        # Look at db.in_transaction afterwards.
        # hint: -20 xp A COMMIT that is refused for a deferred constraint does not end the
        # transaction, and the commit stands where the handler cannot see it fail.
        # hint: -30 xp Move db.commit() into the try block, just after the yield.
    except BaseException:
        db.rollback()
        raise
    # BUG 2
    db.commit()
