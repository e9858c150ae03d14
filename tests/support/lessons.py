"""Tiny lessons and courses for the tests."""

from pathlib import Path
from textwrap import dedent

STARTER = '''\
"""A market stall."""


def total(prices):
    # BUG 1: the first price is left out
    # hint: -5 xp Try a basket of one thing.
    # hint: -10 xp Indexes start at zero.
    return sum(prices[1:])


def cheapest(prices):
    # 💡 : hint : -020 xp Which end of the range is cheap?
    # BUG 2: the dearest is chosen
    return max(prices)


def label(name):
    return name.title()
'''
SOLUTION = '''\
"""A market stall."""


def total(prices):
    return sum(prices)


def cheapest(prices):
    return min(prices)


def label(name):
    return name.title()
'''
HALF_FIXED = SOLUTION.replace("min(", "max(")
CHECKS = """\
from stall import cheapest, label, total


def test_total():
    assert total([2, 3]) == 5


def test_cheapest():
    assert cheapest([2, 3]) == 2


def test_label():
    assert label("red plum") == "Red Plum"
"""
SEALED_CHECKS = """\
from stall import cheapest, total


def test_every_price_counts(rng):
    for _ in range(5):
        first, second = rng.sample(range(10, 9999), 2)  # not for the learner's eyes
        assert total([first, second]) == first + second


def test_the_cheapest_is_the_lowest(rng):
    low = rng.randint(10, 9999)
    assert cheapest([low + 1, low]) == low
"""
PROSE = "Mira's till is short.\n\n## Debrief\n\nSlices skip what lies before them.\n"


def write_tree(folder: Path, files: dict) -> Path:
    """Text is dedented and written as UTF-8; None leaves a file out."""
    for name, content in files.items():
        if content is not None:
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def write_lesson(folder: Path, files: dict | None = None) -> Path:
    """The two-bug stall lesson, with `files` added, replaced or left out."""
    stall = {
        "lesson.toml": 'title = "The stall"\n',
        "lesson.md": PROSE,
        "starter/stall.py": STARTER,
        "solution/stall.py": SOLUTION,
        "checks/test_stall.py": CHECKS,
    }
    return write_tree(folder, stall | (files or {}))


def write_course(folder: Path) -> Path:
    """Track "market": the exercises "stall" and "stock", and the chapter "reading"."""
    write_lesson(folder / "market/01-stall")
    write_lesson(folder / "market/02-stock", {"lesson.toml": 'title = "The stock"\nxp = 200\n'})
    return write_tree(
        folder,
        {
            "course.toml": 'format = 1\ntitle = "Market day"\n',
            "market/03-reading/lesson.toml": 'title = "On prices"\nkind = "chapter"\nxp = 150\n',
            "market/03-reading/lesson.md": "Prices are best kept in cents.\n",
        },
    )
