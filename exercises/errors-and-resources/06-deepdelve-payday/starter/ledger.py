"""Accounts, and the entries that explain their balances."""


def open_account(db, name, gold):
    db.execute("INSERT INTO accounts VALUES (?, ?)", (name, gold))


def post(db, name, amount):
    """Add gold to an account, or take it if the amount is negative, and record an entry.

    This is one half of a payment: call it inside a transaction.
    """
    # BUG 3: a posting commits its caller's transaction
    # hint: -10 xp Call db.set_trace_callback(print) and pay two dwarves. Where does the first
    # COMMIT come from?
    # hint: -20 xp `with db:` starts no transaction of its own. On the way out it commits
    # whichever is open, and later statements are then saved one by one.
    # hint: -30 xp Remove `with db:` from post() in ledger.py, and keep its two statements.
    with db:
        db.execute("UPDATE accounts SET gold = gold + ? WHERE name = ?", (amount, name))
        db.execute("INSERT INTO entries (account, amount) VALUES (?, ?)", (name, amount))


def balances(db):
    return dict(db.execute("SELECT name, gold FROM accounts"))


def statement(db, name):
    """The amounts posted to an account, oldest first."""
    rows = db.execute("SELECT amount FROM entries WHERE account = ? ORDER BY id", (name,))
    return [amount for (amount,) in rows]
