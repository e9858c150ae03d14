"""What a failure and a trace tell the learner."""

import textwrap

import pytest

from grader.core.checks.recorder import MOST_STEPS
from grader.core.checks.suite import Suite
from grader.core.checks.values import compare, show


@pytest.fixture
def run(runner):
    def run_checks(code, checks, **options):
        checks = "from answer import *\n" + textwrap.dedent(checks)
        suite = Suite({"test_it.py": checks.encode()}, 2, [], [])
        return runner.run(suite, {"answer.py": textwrap.dedent(code).encode()}, **options)

    return run_checks


def test_an_exception_shows_only_the_learners_frames_with_their_values(run):
    code = """\
        import json
        class Till:
            def __init__(self): self.prices = {"plum": 2}
            def price(self, text):
                print("looking")
                return self.look_up(json.loads(text))
            def look_up(self, name):
                return self.prices[name]
    """
    check = run(code, "def test_it():\n    till = Till()\n    till.price('\"fig\"')\n").checks[0]
    failure = check.failure
    assert [(f.function, f.line, f.variables) for f in failure.frames] == [
        ("price", 6, {"self.prices": "{'plum': 2}", "text": "'\"fig\"'"}),
        ("look_up", 8, {"self.prices": "{'plum': 2}", "name": "'fig'"}),
    ]
    assert (failure.message, check.output) == ("KeyError: 'fig'", "looking\n")
    assert "no such key" in failure.explanation
    assert failure.check_source[failure.check_line] == "    till.price('\"fig\"')"


@pytest.mark.parametrize(
    "check",
    [
        "def test_it(): assert value() == 2",
        "def test_it():\n    assert 2 == value()",
        "def test_it():\n    expected = 2\n    assert (\n  expected == value()), 'a remark'",
        "import unittest\nclass T(unittest.TestCase):\n"
        "    def test_it(self): self.assertEqual(value(), 2)",
    ],
)
def test_expected_and_actual_are_told_apart(run, check):
    comparison = run("def value(): return 1", check).checks[0].failure.comparison
    assert (comparison.expected, comparison.actual) == ("2", "1")


def test_a_negated_comparison_is_not_shown_as_expected_and_actual(run):
    failure = run("x = 1", "def test_it():\n    assert not x == 1").checks[0].failure
    assert (failure.comparison, failure.message) == (None, "assert not 1 == 1")


def test_the_check_is_shown_and_not_its_decorator(run):
    checks = "def wrap(f): return lambda: f()\n@wrap\ndef test_it(): assert x == 2"
    assert run("x = 1", checks).checks[0].failure.check_source == ["def test_it(): assert x == 2"]


def test_deep_recursion_is_folded(run):
    failure = run("def down(n): down(n + 1)", "def test_it(): down(0)").checks[0].failure
    assert [frame.variables["n"] for frame in failure.frames[:3]] == ["0", "1", "2"]
    assert len(failure.frames) == 6
    assert int(failure.frames[-1].variables["n"]) == failure.frames[2].omitted + 5


@pytest.mark.parametrize(
    ("actual", "expected", "changed"),
    [
        ({"a": 1, "b": 2}, {"b": 3, "a": 1}, ["-   'b': 3", "+   'b': 2"]),
        ([0, 5, 9], [5, 7, 9], ["-   5", "-   7", "+   0", "+   5"]),
        ({9: 1, 10: 1}, {}, ["+   9: 1", "+   10: 1"]),
        ({1, 2}, {2, 3}, ["+   1", "-   3"]),
        ("a\nb \n", "a\nb\n", ["- 'b\\n'", "+ 'b \\n'"]),
        ([*range(5000), 1], [*range(5000), 2], ["-   2", "+   1"]),
    ],
)
def test_a_diff_marks_only_what_differs(actual, expected, changed):
    diff = compare("==", actual, expected).diff
    assert [line for line in diff if line[0] != " "] == changed
    assert len(diff) < 12


def test_values_are_bounded_and_may_hold_themselves():
    loop = []
    loop.append(loop)
    assert show(loop) == "[[[[[[…]]]]]]"
    assert len(show(list(range(10**6)))) == 200


def test_a_trace_gives_each_line_the_changes_that_it_made(run):
    code = """\
        def double(n):
            return 2 * n
        def add_up(items):
            total = 0
            for item in items:
                total += double(item)
            return total
    """
    checks = "def test_other(): double(9)\ndef test_it(): assert add_up([4]) == 0"
    steps = run(code, checks, focus="test_it.py::test_it", trace=True).trace
    assert [(s.kind, s.line, s.changes or s.value) for s in steps if s.kind != "check"] == [
        ("call", 3, {"items": "[4]"}),
        ("line", 4, {"total": "0"}),
        ("line", 5, {"item": "4"}),
        ("line", 6, ""),
        ("call", 1, {"n": "4"}),
        ("line", 2, ""),
        ("return", 2, "8"),
        ("back", 6, {"total": "8"}),
        ("line", 5, ""),
        ("line", 7, ""),
        ("return", 7, "8"),
    ]


def test_a_trace_of_an_endless_loop_ends(run):
    code = """\
        class Stuck:
            def __repr__(self):
                while True: pass
        def spin():
            stuck = [Stuck()]; del stuck[:]; n = 0
            while True:
                n += 1
    """
    steps = run(code, "def test_it(): spin()", focus="test_it.py::test_it", trace=True).trace
    assert (len(steps), steps[-1].kind) == (MOST_STEPS + 1, "limit")


def test_a_trace_survives_a_repr_that_never_ends(run):
    code = (
        "class Stuck:\n    def __repr__(self):\n        while True: pass\ndef f():\n    s = Stuck()"
    )
    steps = run(code, "def test_it(): f()", focus="test_it.py::test_it", trace=True).trace
    assert steps[-2].changes == {"s": "<Stuck: repr() failed>"}
