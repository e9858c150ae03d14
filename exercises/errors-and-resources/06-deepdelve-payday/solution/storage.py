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
    db.execute("PRAGMA foreign_keys = ON")
    with transaction(db):
        for statement in SCHEMA:
            db.execute(statement)
    return db


@contextmanager
def transaction(db):
    """Keep all of a block's changes or none, and leave the connection ready for more work."""
    db.execute("BEGIN")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise
