"""Accounts, and the entries that explain their balances."""


def open_account(db, name, gold):
    db.execute("INSERT INTO accounts VALUES (?, ?)", (name, gold))


def post(db, name, amount):
    """Add gold to an account, or take it if the amount is negative, and record an entry.

    This is one half of a payment: call it inside a transaction.
    """
    db.execute("UPDATE accounts SET gold = gold + ? WHERE name = ?", (amount, name))
    db.execute("INSERT INTO entries (account, amount) VALUES (?, ?)", (name, amount))


def balances(db):
    return dict(db.execute("SELECT name, gold FROM accounts"))


def statement(db, name):
    """The amounts posted to an account, oldest first."""
    rows = db.execute("SELECT amount FROM entries WHERE account = ? ORDER BY id", (name,))
    return [amount for (amount,) in rows]
