import ast

import pytest

from grader.core.checks.forbidden_names import forbidden_uses

FORBID = ["sorted", "sort", "heapq", "os.path", "insort"]


def uses(source):
    return [(use.name, use.line) for use in forbidden_uses(ast.parse(source), FORBID, ["mine"])]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("x = 1\norder = sorted", [("sorted", 2)]),
        ("def f(items):\n    (items\n        .sort())", [("sort", 3)]),
        ("import builtins\nbuiltins.sorted([])", [("sorted", 2)]),
        ("from builtins import sorted as s\ns([])", [("sorted", 1), ("sorted", 2)]),
        ("import heapq as h\nh.heapify([])", [("heapq", 1), ("heapq", 2)]),
        ("from heapq import *", [("heapq", 1)]),
        ("import os\nos.getcwd()\nos.path.join('a')", [("os.path", 3)]),
        ("import bisect\nbisect.insort([], 1)", [("insort", 2)]),
        ("def sort(items): items.sort()", [("sort", 1)]),
        ("def f(sorted): pass\ndef g(x): return sorted(x)", [("sorted", 2)]),
        ("class A:\n    sorted = 1\n    def f(self): return sorted([])", [("sorted", 3)]),
        ("class A:\n    def sort(self): self.items.sort()", [("sort", 2)]),
        ("x = f'{sorted([])}'", [("sorted", 1)]),
    ],
)
def test_uses_are_found_with_their_lines(source, found):
    assert uses(source) == found


@pytest.mark.parametrize(
    "source",
    [
        "# sorted(x)\ntext = 'x.sort()'",
        "def sorted(items): return items\nsorted([])",
        "def f(sort, items):\n    sorted = items\n    return sort(sorted)",
        "class Deck:\n    def sort(self): pass\n    def deal(self): self.sort()\nDeck().sort()",
        "class A:\n    def f(self):\n        self.sorted = True\n        return self.sorted",
        "from mine import sort\nimport mine\nsort([]); mine.sort([])",
        "print(sort=1, sorted=2); resorted = sorted_items = 1",
    ],
)
def test_comments_strings_and_own_names_do_not_count(source):
    assert uses(source) == []


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        ("import sys\nsys.float_info.max", False),
        ("from datetime import date\ndate.max", False),
        ("def f(summary): return summary.max", False),
        ("import numpy\nnumpy.max([1])", True),
        ("import builtins\nlargest = builtins.max", True),
    ],
)
def test_a_limit_is_not_the_function_of_its_name(source, counts):
    assert bool(forbidden_uses(ast.parse(source), ["max"])) == counts
