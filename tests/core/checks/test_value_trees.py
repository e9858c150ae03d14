from collections import namedtuple
from dataclasses import dataclass

import numpy

from grader.core.checks.value_trees import tree_of


def labels(tree):
    return [label for label, _ in tree.get("parts", [])]


def size(tree):
    return 1 + sum(size(part) for _, part in tree.get("parts", []))


def test_containers_and_objects_open_to_any_depth():
    @dataclass
    class Order:
        lines: list

    tree = tree_of({"a": Order([namedtuple("Point", "x y")(1, {2})])})
    for expected in (["'a'"], [".lines"], ["[0]"], [".x", ".y"], ["2"]):
        assert labels(tree) == expected
        tree = tree["parts"][-1][1]
    assert tree == {"text": "2"}


def test_a_long_list_keeps_its_ends_and_counts_the_rest():
    tree = tree_of(list(range(1000)))
    assert (labels(tree)[0], labels(tree)[-1], tree["more"] + len(labels(tree))) == (
        "[0]",
        "[999]",
        1000,
    )


def test_a_cycle_and_a_huge_value_stay_small():
    ring = []
    ring.append(ring)
    assert size(tree_of(ring)) == 2
    assert size(tree_of([[list(range(99))] * 99] * 99)) <= 121


def test_none_of_the_learners_iteration_runs():
    class Endless(list):
        def __iter__(self):
            raise AssertionError

    assert labels(tree_of(Endless([7]))) == ["[0]"]


def test_an_array_opens_into_its_rows():
    rows = tree_of(numpy.arange(6).reshape(2, 3))
    assert labels(rows) == ["[0]", "[1]"] and labels(rows["parts"][1][1]) == ["[0]", "[1]", "[2]"]
