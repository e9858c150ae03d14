"""Door and visitors' book of the Bank of Stonebeard."""

from contextlib import contextmanager


@contextmanager
def unlocked(vault):
    """Give access to the vault for the length of a with block."""
    vault.unlock()
    # BUG 1: an exception skips the locking
    # hint: -5 xp When the body of `with unlocked(vault)` raises, which lines of unlocked() still
    # run?
    # hint: -10 xp The exception is raised again inside the generator, at its yield. Nothing there
    # deals with it, so the generator ends on the spot.
    # hint: -20 xp Put the yield in a try block, and vault.lock() in its finally.
    yield vault
    vault.lock()


class Book:
    def __init__(self):
        self.lines = []

    def sign(self, text):
        """Write a line, and return its number."""
        self.lines.append(text)
        return len(self.lines)


class Visit:
    """Signs a visitor in and out. `with Visit(...) as ticket` gives the line of the arrival."""

    def __init__(self, book, visitor):
        self.book = book
        self.visitor = visitor

    def __enter__(self):
        return self.book.sign(f"{self.visitor} arrives")

    def __exit__(self, kind, error, traceback):
        how = "leaves" if kind is None else "flees"
        # BUG 2: leaving the building swallows the exception
        # hint: -5 xp Print what Visit.__exit__() hands back to Python.
        # hint: -10 xp A true value from __exit__ tells Python that the exception has been dealt
        # with. sign() returns a line number, which is never 0.
        # hint: -20 xp In __exit__, call self.book.sign(...) without returning its result.
        return self.book.sign(f"{self.visitor} {how}")


def withdraw(vault, book, visitor, bar):
    """Fetch a bar for a visitor."""
    with Visit(book, visitor), unlocked(vault):
        return vault.take(bar)


def weights(vault, bars):
    """The weight of each bar, in order, from a single opening of the door."""
    with unlocked(vault):
        # BUG 3: the bars are weighed after the door is locked
        # hint: -5 xp Trace weights(). Which is called first, the vault's lock() or its weigh()?
        # hint: -10 xp A generator expression does its work when someone loops over it. By then
        # weights() has returned and left its with block.
        # hint: -20 xp Build a list inside the with block: square brackets in place of round ones.
        return (vault.weigh(bar) for bar in bars)
