"""Door and visitors' book of the Bank of Stonebeard."""

from contextlib import contextmanager


@contextmanager
def unlocked(vault):
    """Give access to the vault for the length of a with block."""
    vault.unlock()
    try:
        yield vault
    finally:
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
        self.book.sign(f"{self.visitor} {how}")


def withdraw(vault, book, visitor, bar):
    """Fetch a bar for a visitor."""
    with Visit(book, visitor), unlocked(vault):
        return vault.take(bar)


def weights(vault, bars):
    """The weight of each bar, in order, from a single opening of the door."""
    with unlocked(vault):
        return [vault.weigh(bar) for bar in bars]
