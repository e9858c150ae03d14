import sqlite3
from contextlib import closing

import pytest
from ledger import open_account
from storage import connect


@pytest.fixture
def db(tmp_path):
    with closing(connect(tmp_path / "bank.db")) as db:
        open_account(db, "Mine", 100)
        open_account(db, "Dagna", 0)
        open_account(db, "Nori", 5)
        yield db


@pytest.fixture
def stables():
    """Another database, in which each pony must have an owner by the end of a transaction."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript("""
            PRAGMA foreign_keys = ON;
            CREATE TABLE owners (name TEXT PRIMARY KEY);
            CREATE TABLE ponies (owner REFERENCES owners DEFERRABLE INITIALLY DEFERRED);
        """)
        yield db
