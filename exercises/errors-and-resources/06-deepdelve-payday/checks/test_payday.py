import sqlite3
from contextlib import closing

import pytest
from ledger import balances, statement
from payroll import PayrollRefused, pay_wages
from storage import connect, transaction

UNTOUCHED = {"Mine": 100, "Dagna": 0, "Nori": 5}


class CaveIn(BaseException):
    """Like KeyboardInterrupt, no ordinary error."""


def pay(db, wages, told=None):
    """Pay from the mine's account, noting in `told` who hears of it."""
    told = [] if told is None else told
    pay_wages(db, "Mine", wages, lambda name, gold: told.append((name, gold)))


def test_if_the_gold_runs_out_nobody_is_paid(db):
    with pytest.raises(PayrollRefused):
        pay(db, {"Dagna": 60, "Nori": 60})
    assert balances(db) == UNTOUCHED
    assert statement(db, "Mine") == []


def test_if_the_gold_runs_out_nobody_is_told(db):
    told = []
    with pytest.raises(PayrollRefused):
        pay(db, {"Dagna": 60, "Nori": 60}, told)
    assert told == []


def test_the_books_refuse_an_entry_for_an_unknown_account(db):
    with pytest.raises(sqlite3.IntegrityError):
        db.execute("INSERT INTO entries (account, amount) VALUES ('Ghost', 1)")


def test_a_transaction_that_breaks_a_rule_leaves_nothing_behind(stables):
    with pytest.raises(sqlite3.IntegrityError), transaction(stables):
        stables.execute("INSERT INTO ponies VALUES ('Ghost')")
    assert stables.execute("SELECT * FROM ponies").fetchall() == []
    assert not stables.in_transaction


def test_a_misspelt_name_can_be_corrected(db):
    told = []
    with pytest.raises(PayrollRefused):
        pay(db, {"Dagna": 10, "Norri": 20}, told)
    assert (balances(db), told) == (UNTOUCHED, [])
    pay(db, {"Dagna": 10, "Nori": 20})
    assert balances(db) == {"Mine": 70, "Dagna": 10, "Nori": 25}


def test_an_ordinary_payday(db):
    told = []
    pay(db, {"Dagna": 60, "Nori": 40}, told)
    assert balances(db) == {"Mine": 0, "Dagna": 60, "Nori": 45}
    assert statement(db, "Mine") == [-60, -40]
    assert told == [("Dagna", 60), ("Nori", 40)]


def test_wages_are_still_there_tomorrow(db, tmp_path):
    pay(db, {"Dagna": 60})
    db.close()
    with closing(connect(tmp_path / "bank.db")) as reopened:
        assert balances(reopened) == {"Mine": 40, "Dagna": 60, "Nori": 5}


def test_a_failed_message_does_not_undo_the_wages(db):
    def notify(name, gold):
        raise OSError("the raven is asleep")

    with pytest.raises(OSError):
        pay_wages(db, "Mine", {"Dagna": 10, "Nori": 20}, notify)
    assert balances(db) == {"Mine": 70, "Dagna": 10, "Nori": 25}


@pytest.mark.parametrize("trouble", [ValueError, CaveIn])
def test_an_interrupted_transaction_is_undone(db, trouble):
    with pytest.raises(trouble), transaction(db):
        db.execute("UPDATE accounts SET gold = 0")
        raise trouble
    assert balances(db) == UNTOUCHED


def test_a_broken_database_is_not_a_refusal(db):
    db.execute("DROP TABLE entries")
    with pytest.raises(sqlite3.OperationalError):
        pay(db, {"Dagna": 10})
