import sqlite3
from contextlib import closing, suppress

import ledger
from ledger import balances, open_account, statement
from payroll import PayrollRefused, pay_wages
from storage import connect, transaction

DWARVES = ["Bera", "Brom", "Frar", "Fundin", "Hedda", "Loni", "Orla", "Thrudd"]
ANIMALS = ["bats", "canaries", "goats", "moles", "mules", "ravens"]
TROUBLES = [KeyError, RuntimeError, TimeoutError, ValueError]


def hire(db, rng, size):
    """Open a quarry that can just afford its crew, and give their wages."""
    crew = [name + suffix for suffix in ("", " II") for name in rng.sample(DWARVES, len(DWARVES))]
    wages = {name: rng.randint(2, 99) for name in crew[:size]}
    open_account(db, "Quarry", sum(wages.values()))
    for name in wages:
        open_account(db, name, 0)
    return wages


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_newly_opened_books_refuse_an_entry_for_any_unknown_account(rng):
    with closing(connect(":memory:")) as db:
        for name in rng.sample(DWARVES, 2):
            entry, is_refused = (name, rng.randint(1, 999)), False
            try:
                db.execute("INSERT INTO entries (account, amount) VALUES (?, ?)", entry)
            except sqlite3.IntegrityError:
                is_refused = True
            assert is_refused, f"There are no accounts, yet the entry {entry} could be inserted."


def test_a_transaction_refused_at_its_end_leaves_any_database_ready(rng):
    table, keeper = f"{rng.choice(ANIMALS)}_{rng.randint(1, 99)}", rng.choice(DWARVES)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA foreign_keys = ON;
            CREATE TABLE keepers (name TEXT PRIMARY KEY);
            CREATE TABLE {table} (keeper REFERENCES keepers DEFERRABLE INITIALLY DEFERRED);
        """)
        story, reached = f"The block added a row to {table} that breaks a deferred key", False
        try:
            with transaction(db):
                db.execute(f"INSERT INTO {table} VALUES (?)", (keeper,))
        except sqlite3.IntegrityError:
            reached = True
        rows, is_ready = db.execute(f"SELECT * FROM {table}").fetchall(), not db.in_transaction
        assert reached, f"{story}, and no IntegrityError reached the caller."
        assert is_ready, f"{story}. Afterwards, the connection was still in a transaction."
        assert rows == [], f"{story}. The row must not be kept."


def test_a_posting_is_undone_with_the_transaction_around_it(rng):
    if not hasattr(ledger, "post"):
        return
    name, gold = rng.choice(DWARVES), rng.randint(100, 999)
    with closing(connect(":memory:")) as db:
        open_account(db, name, gold)
        for amount in (rng.randint(1, 99), -rng.randint(1, 99)):
            with suppress(InterruptedError), transaction(db):
                ledger.post(db, name, amount)
                raise InterruptedError
            story = "The with block raised an exception after the posting."
            assert balances(db) == {name: gold}, story
            assert statement(db, name) == [], story


def test_nobody_is_paid_from_a_refused_payroll(rng):
    for size in (2, rng.randint(11, 12)):
        with closing(connect(":memory:")) as db:
            wages = hire(db, rng, size)
            untouched = {"Quarry": sum(wages.values()), **dict.fromkeys(wages, 0)}
            wages[list(wages)[-1]] += rng.randint(1, 99)
            with suppress(PayrollRefused):
                pay_wages(db, "Quarry", wages, lambda name, gold: None)
            story = "The quarry cannot afford these wages, so the books must stay as they were."
            assert balances(db) == untouched, story
            for name in untouched:
                assert statement(db, name) == [], story


def test_nobody_is_told_of_a_refused_payroll(rng):
    told = []
    for size in (2, rng.randint(11, 12)):
        with closing(connect(":memory:")) as db:
            wages = hire(db, rng, size)
            wages[list(wages)[-1]] += rng.randint(1, 99)
            with suppress(PayrollRefused):
                pay_wages(db, "Quarry", wages, lambda name, gold: told.append(name))
            assert told == [], "The quarry cannot afford these wages, so nobody may be told of any."


def test_the_whole_crew_stays_paid_whichever_message_fails(rng):
    with closing(connect(":memory:")) as db:
        wages = hire(db, rng, rng.randint(3, 5))
        unlucky, trouble = rng.choice(list(wages)), rng.choice(TROUBLES)

        def notify(name, gold):
            if name == unlucky:
                raise trouble("the message was lost")

        story, reached = f"The message to {unlucky} raised {trouble.__name__}", False
        try:
            pay_wages(db, "Quarry", wages, notify)
        except trouble:
            reached = True
        assert reached, f"{story}, and it did not reach the caller."
        assert balances(db) == {"Quarry": 0, **wages}, f"{story}."
