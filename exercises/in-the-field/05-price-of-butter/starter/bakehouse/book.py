"""Reads the recipe book.

flour: 4
bun makes 6: 10 flour, 2 sugar
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    makes: int
    parts: dict[str, int]
    """How many of each ingredient, or of each other recipe, go into a batch."""


@dataclass
class Book:
    prices: dict[str, int]
    recipes: dict[str, Recipe]


def read_parts(text):
    parts = {}
    for entry in text.split(","):
        count, name = entry.split(maxsplit=1)
        parts[name] = parts.get(name, 0) + int(count)
    return parts


def read_book(text):
    """One entry a line, or ValueError. Blank lines, and those that begin with #, are skipped."""
    book, known = Book({}, {}), set()
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        heading, _, rest = line.partition(":")
        name, _, makes = heading.partition(" makes ")
        if name in known:
            raise ValueError(f"{name} is in the book twice")
        if makes:
            parts = read_parts(rest)
            if unknown := parts.keys() - known:
                raise ValueError(f"{name} needs {', '.join(sorted(unknown))}")
            book.recipes[name] = Recipe(int(makes), parts)
        else:
            book.prices[name] = int(rest)
        known.add(name)
    return book
