"""What a failure and a trace tell the learner."""

import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.checks.comparison import compare
from grader.core.checks.recorder import MOST_STEPS
from grader.core.checks.suite import Suite
from grader.core.checks.values import show

UNITTEST = "import unittest\nclass T(unittest.TestCase):\n    def test_it(self):\n        "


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
        f"{UNITTEST}self.assertEqual(2, value())",
        f"{UNITTEST}two = 2\n        one = value()\n        self.assertEqual(\n two, one)",
        "def same(expected, result): assert expected == result\ndef test_it(): same(2, value())",
        "import pytest\n@pytest.mark.parametrize('n', [2])\ndef test_it(n): assert n == value()",
        "def test_it():\n    a = value()\n    b = len('ab')\n    assert b == a",
        "def two(): return 2\ndef test_it(): assert two() == value()",
        "def test_it():\n    two = 2\n    assert expected_value() == two",
        "import answer\nTWO = 2\ndef test_it(): assert answer.expected_value() == TWO",
        "def test_it():\n    two = 2\n    assert Bag().size() == two",
        "import pytest\n@pytest.mark.parametrize('result', [2])\n"
        "def test_it(result, tmp_path): assert len([tmp_path]) == result",
    ],
)
def test_expected_and_actual_are_told_apart(run, check):
    code = "def value(): return 1\nexpected_value = value\nclass Bag: size = staticmethod(value)"
    comparison = run(code, check).checks[0].failure.comparison
    assert (comparison.expected, comparison.actual) == ("2", "1")
    assert comparison.rows == [["expected", "2", "-"], ["actual", "1", "+"]]


@pytest.mark.parametrize(
    "check",
    [
        "def test_it(): assert value(1) == value(2)",
        "def same(a, b): assert a == b\ndef test_it(): same(value(1), 2)",
        f"{UNITTEST}self.assertEqual(first=value(1), second=2)",
        "import io, pytest\n@pytest.fixture\ndef golden(): return 2\n"
        "def test_it(golden):\n    out = io.StringIO()\n    out.write('a')\n"
        "    assert out.tell() == golden",
    ],
)
def test_where_the_sides_cannot_be_told_neither_is_called_expected(run, check):
    comparison = run("def value(n): return n", check).checks[0].failure.comparison
    assert comparison.rows == [["left", "1", "+"], ["right", "2", "-"]]


@pytest.mark.parametrize(
    ("test", "wanted"),
    [
        ("5 in value()", "to contain 5"),
        ("value() in [[5]]", "to be in [[5]]"),
        ("[5] < value()", "> [5]"),
    ],
)
def test_an_operator_is_read_from_the_side_of_the_answer(run, test, wanted):
    failure = run("def value(): return [1]", f"def test_it(): assert {test}").checks[0].failure
    assert (failure.comparison.wanted, failure.comparison.actual) == (wanted, "[1]")


def test_a_group_shows_its_causes(run):
    code = """\
        import asyncio
        async def price(name): return {}[name]
        async def prices():
            async with asyncio.TaskGroup() as group:
                for name in ("fig", "plum"): group.create_task(price(name))
    """
    failure = run(code, "def test_it(): asyncio.run(prices())").checks[0].failure
    causes = [f"  from KeyError: '{name}' (answer.py:2)" for name in ("fig", "plum")]
    assert (failure.message.split("\n")[1:], failure.line) == (causes, 2)


@dataclass
class Parcel:
    padding: str
    content: object


PADDING = "x" * 500
WRAPPERS = [
    lambda inner: [PADDING, inner],
    lambda inner: (*range(25_000), inner),
    lambda inner: {PADDING: 0, "key": inner},
    lambda inner: Parcel(PADDING, inner),
    lambda inner: [[[[[[[PADDING, inner]]]]]]],
]
LEAVES = [
    lambda word: PADDING + word,
    lambda word: f"{PADDING}\n{PADDING}{word}\n",
    lambda word: (PADDING + word).encode(),
    lambda word: frozenset([*range(300), word]),
]


@settings(max_examples=40)
@given(st.sampled_from(LEAVES), st.lists(st.sampled_from(WRAPPERS), max_size=3))
def test_values_that_differ_late_are_shown_where_they_differ(leaf, wrappers):
    actual, expected = leaf("plum"), leaf("pear")
    for wrap in wrappers:
        actual, expected = wrap(actual), wrap(expected)
    comparison = compare("==", actual, expected)
    for sign, shown, word in (("+", comparison.actual, "plum"), ("-", comparison.expected, "pear")):
        assert word in " ".join([shown, *(line for line in comparison.diff if line[0] == sign)])


def test_values_that_look_alike_are_said_to():
    assert compare("==", [float("nan")], [float("nan")]).diff == [
        "  They differ at [0]:",
        "  They look alike, but this float != that float.",
    ]


@pytest.mark.parametrize("size", [100, 5000])
def test_a_trace_sees_a_change_at_the_end_of_a_long_class_attribute(run, size):
    code = f"""\
        class Chat:
            messages = list(range({size}))
            def trim(self):
                self.messages.pop()
                self.messages[-1] = "last"
    """
    steps = run(code, "def test_it(): Chat().trim()", focus="test_it.py::test_it", trace=True).trace
    popped, changed = (step.changes["Chat.messages"] for step in steps if step.kind == "line")
    assert popped.endswith(f"{size - 2}] (length {size - 1})") and "'last']" in changed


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


def test_a_fixtures_parameter_is_not_shown_as_its_value_and_a_missing_one_is_named(run):
    checks = """
        import pytest
        @pytest.fixture(params=["memory"])
        def store(request): return [request.param]
        @pytest.mark.parametrize("size", [3])
        def test_it(store, size): assert len(store) == size
        def test_other(stor): pass
    """
    given_one, given_none = (check.failure for check in run("", checks).checks)
    assert given_one.case == {"size": "3"}
    assert given_none.message.endswith("There is no fixture named 'stor'.")
