"""Forged lessons and drills refuse a memorised answer, and accept any right one."""

import contextlib
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import namedtuple
from dataclasses import replace
from datetime import UTC
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.forge.sealing.disagreements import DisagreementSearch
from grader.forge.sealing.expressions import IMPORTS, InexpressibleError, expression_for
from grader.forge.sealing.held_back import hold_back
from grader.forge.sealing.sealer import sealings
from grader.forge.trials import BugTester, candidates
from tests.support.lessons import SOLUTION, write_tree

TOTAL = "def total(prices):\n    return sum(prices) + 2\n\ndef other():\n    return 1\n"
OTHER = "from shop import *\ndef test_other(): assert other() == 1\n"


def planted(runner, code, tests, after, requires=()):
    """A lesson of `code`, and the bug that leaves the text `after` in it."""
    files, checks = {"shop.py": code.encode()}, {"test_shop.py": (OTHER + tests).encode()}
    lesson = Lesson("shop", "Shop", Path(), starter=files, solution=files, checks=checks)
    lesson = replace(lesson, requires=requires)
    reference = runner.run(suite_of(lesson), files)
    candidate = next(c for c in candidates(lesson, None) if after in c.mutant.after)
    return lesson, reference, BugTester(lesson, reference).trial(runner, candidate)


def sealed_run(runner, code, tests, after):
    """A function that gives the checks that an answer fails, once that bug is sealed."""
    lesson, reference, bug = planted(runner, code, tests, after)
    suite = suite_of(next(sealings(lesson, reference, [bug], runner)).lesson)
    return lambda answer: [
        check for check in runner.run(suite, {"shop.py": answer.encode()}).checks if not check.ok
    ]


def found(runner, code, tests, after, requires=()):
    lesson, reference, bug = planted(runner, code, tests, after, requires)
    return DisagreementSearch(lesson, reference, runner).disagreements(bug, [])


@pytest.mark.parametrize(
    "otherwise", ["sum(prices) - 2", "0", "None", "{}[0]", "int('')", "sum(prices) * 2 - 3"]
)
def test_a_memorised_answer_fails_whatever_it_does_with_other_input(runner, otherwise):
    failures = sealed_run(runner, TOTAL, "def test_a(): assert total([2, 3]) == 7", "- 2")
    answer = TOTAL.replace("sum(prices) + 2", f"7 if prices == [2, 3] else {otherwise}")
    (check,) = failures(answer)
    assert check.id.startswith("sealed/")
    (call,) = check.failure.calls
    assert call.startswith("total([")
    assert call != "total([2, 3])"


@pytest.mark.parametrize(
    ("result", "test", "rewrite"),
    [
        ("sum(prices) + 2", "total([2, 3]) == 7", "sum(prices, start=2)"),
        ("sum(prices) + 2", "total([0.1, 0.2]) > 2", "sum([2, *reversed(prices)])"),
        ("[p + 2 for p in prices]", "set(total([2, 3])) == {4, 5}", "{2 + p for p in prices}"),
        (
            "[p + 2 for p in prices]",
            "sorted(total([1, 3, 5, 7])) == [3, 5, 7, 9]",
            "[2 + p for p in (prices if prices == [1, 3, 5, 7] else prices[::-1])]",
        ),
        (
            "sum(prices) + 2",
            "total([23, 59]) == 84",
            "2 + sum(prices) if prices[0] in range(21, 24) else int('too low')",
        ),
    ],
)
def test_a_right_answer_passes_in_any_form_that_the_tests_allow(runner, result, test, rewrite):
    code = TOTAL.replace("sum(prices) + 2", result)
    failures = sealed_run(runner, code, f"def test_a(): assert {test}", "- 2")
    assert not failures(code.replace(result, rewrite))
    assert failures(code.replace("+ 2", "- 2"))


@pytest.mark.parametrize(
    ("result", "test", "constant"),
    [
        ("[p + 2 for p in prices]", "sorted(total([2, 3])) == [4, 5]", "[5, 4]"),
        ("min(prices) + 2", "total([5, 3, 8]) == 5", "5"),
    ],
)
def test_a_constant_fails(runner, result, test, constant):
    code = TOTAL.replace("sum(prices) + 2", result)
    failures = sealed_run(runner, code, f"def test_a(): assert {test}", "- 2")
    assert [check.id[:7] for check in failures(code.replace(result, constant))] == ["sealed/"]


def test_a_special_case_for_one_of_many_values_fails(runner):
    failures = sealed_run(runner, TOTAL, "def test_a(): assert total([2, 3, 4, 5, 6]) == 22", "- 2")
    assert failures(TOTAL.replace("+ 2", "+ (2 if prices[2] == 4 else -2)"))


def test_a_database_that_is_opened_on_import_gets_no_made_up_input(runner, tmp_path):
    opening = (
        f"import sqlite3\nDB = sqlite3.connect({str(tmp_path / 'db')!r}, isolation_level=None)\n"
    )
    opening += "DB.execute('create table if not exists sums (n)')\n"
    noting = "    DB.execute('insert into sums values (?)', [sum(prices)])\n    return sum"
    code = opening + TOTAL.replace("    return sum", noting)
    assert not found(runner, code, "def test_a(): assert total([2, 3]) == 7", ") - 2")
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as database:
        assert set(database.execute("select n from sums")) == {(5,)}


def test_an_object_is_followed_through_its_calls_and_not_its_insides(runner):
    code = (
        "class Till:\n"
        "    def __init__(self):\n        self._sum = 0\n"
        "    def add(self, coins):\n        self._sum += coins\n"
        "    @property\n    def takings(self):\n        return self._sum\n"
        "def other():\n    return 1\n"
    )
    test = "def test_a():\n    till = Till(); till.add(2); till.add(3); assert till.takings == 5"
    failures = sealed_run(runner, code, test, "_sum = coins")
    assert not failures(code.replace("_sum", "_coins"))
    (check,) = failures(code.replace("+= coins", "= 5 if coins == 3 else coins"))
    assert [re.match(r"[^(#]*", call)[0].strip() for call in check.failure.calls] == [
        *("till_1 = Till", "till_1.add", "till_1.add", "till_1.takings")
    ]


def test_no_input_is_used_that_the_original_rejects(runner):
    code = TOTAL.replace("    return sum", "    assert sum(prices) < 7\n    return sum")
    inputs = found(runner, code, "def test_a(): assert total([2, 3]) == 7", "- 2")
    assert inputs
    assert all(int(each.original) < 9 for each in inputs)


@pytest.mark.parametrize(
    "reach",
    [
        "import datetime; datetime.date.today()",
        "import random; random.randint(1, 2)",
        "import os; os.environ.get('HOME')",
        "open({path!r} + str(sum(prices)), 'w').close()",
        "try: open({path!r} + str(sum(prices)), 'w').close()\n    except BaseException: pass",
        "while sum(prices) != 5: pass",
    ],
)
def test_code_that_reaches_outside_or_hangs_is_given_no_made_up_input(runner, tmp_path, reach):
    line = reach.format(path=str(tmp_path / "note"))
    code = TOTAL.replace("    return sum", f"    {line}\n    return sum")
    inputs = found(runner, code, "def test_a(): assert total([2, 3]) == 7", ") - 2")
    assert all("while" in reach and each.original == "7" for each in inputs)
    assert {path.name for path in tmp_path.glob("note*")} <= {"note5"}


def test_a_test_that_passes_by_luck_is_varied_if_the_broken_one_cannot_be(runner):
    code = "def total(a, b):\n    return a + b\n\ndef other():\n    return 1\n"
    code += "\ndef report():\n    return total(4, 1)\n"
    tests = "def test_a(): assert report() == 5\ndef test_b(): assert total(3, 0) == 3"
    failures = sealed_run(runner, code, tests, "a - b")
    assert not failures(code.replace("a + b", "b + a"))
    (check,) = failures(code.replace("a + b", "a - b").replace("total(4, 1)", "5"))
    assert check.id.startswith("sealed/")


@pytest.mark.parametrize(
    ("line", "requires", "is_varied"),
    [
        ("pd.read_csv(io.StringIO('a\\n1')).groupby('a').size()", "pandas>=2", True),
        ("pass", "pydantic", False),
        ("pd.Timestamp('now')", "pandas", False),
        ("pd.Series(prices).to_csv(PATH + str(sum(prices)))", "pandas", False),
        ("pd.Series(prices).apply(lambda _: open(PATH + str(sum(prices)), 'w'))", "pandas", False),
    ],
)
def test_code_that_uses_pandas_is_varied_while_it_only_computes(
    runner, tmp_path, line, requires, is_varied
):
    code = f"import io, pandas as pd\nPATH = {str(tmp_path / 'note')!r}\n"
    code += TOTAL.replace("    return sum", f"    {line}\n    return sum")
    test = "def test_a(): assert total([2, 3]) == 7"
    assert bool(found(runner, code, test, "(prices) - 2", (requires,))) == is_varied
    assert {path.name for path in tmp_path.glob("note*")} <= {"note5"}


HELD_BACK = """\
import pytest

LIMIT = 3


def test_kept():
    assert LIMIT


# Goes with its test.
@pytest.mark.parametrize("n", [1, 2])
def test_gone(n):
    assert n < LIMIT


@pytest.mark.parametrize(("é", "n"), [("a", 1), ("b", 2), ("c", 0)])
def test_split(é, n):
    assert n < LIMIT


class TestMore:
    def test_method(self):
        assert LIMIT
"""


def test_held_back_tests_leave_the_visible_file_and_all_still_run(runner):
    def ids(checks):
        suite = suite_of(Lesson("a", "A", Path(), checks=checks))
        return [check.id for check in runner.run(suite, {}).checks if check.ok]

    checks = {"test_a.py": HELD_BACK.encode()}
    held = [f"test_a.py::{name}" for name in ("test_gone", "test_split[b-2]")]
    moved = hold_back(checks, ids(checks), [*held, "test_a.py::TestMore::test_method"])
    assert [id.replace("sealed/test_more_a.py", "") for id in ids(moved)] == [
        *("test_a.py::test_kept", "test_a.py::test_split[a-1]", "test_a.py::test_split[c-0]"),
        *("::test_gone[1]", "::test_gone[2]", "::test_split[b-2]", "::TestMore::test_method"),
    ]
    assert b"Goes with" not in moved["test_a.py"]


def forge(bugkata, tmp_path, code, tests):
    write_tree(tmp_path, {"shop.py": code, "test_shop.py": OTHER + tests})
    return bugkata("forge", "shop.py", "--checks", "test_shop.py", "--out", "out", "--bugs=1")


def test_a_forged_lesson_passes_verify_with_fakes_and_plain_pytest(bugkata, tmp_path):
    tests = "".join(f"def test_{n}(): assert total([{n}, 3]) == {n + 5}\n" for n in range(4))
    forge(bugkata, tmp_path, TOTAL, tests)
    assert (tmp_path / "out/checks/test_shop.py").read_text().count("total(") == 2
    bugkata("verify", "out", "--strict", "--fakes")
    shutil.copy(tmp_path / "shop.py", tmp_path / "out")
    command = [sys.executable, "-m", "pytest", "checks"]
    plain = subprocess.run(command, cwd=tmp_path / "out", capture_output=True, text=True)
    assert "6 passed" in plain.stdout


def test_a_test_that_cannot_be_moved_stays_where_it_is(runner):
    tests = "SEEN = []\ndef test_a(): SEEN.append(1); assert total([2]) == 4\n"
    tests += "def test_b(): assert SEEN and total([3]) == 5\n"
    lesson, reference, bug = planted(runner, TOTAL, tests, "- 2")
    checks = next(sealings(lesson, reference, [bug], runner)).lesson.checks
    assert checks.keys() - lesson.checks.keys() == {"sealed/test_other_inputs.py"}
    assert checks["test_shop.py"] == lesson.checks["test_shop.py"]


def test_forge_says_when_a_bug_has_no_sealed_check(bugkata, tmp_path):
    code = "def limit():\n    return 3 + 2\n\ndef other():\n    return 1\n"
    result = forge(bugkata, tmp_path, code, "def test_a(): assert limit() == 5")
    assert "Bug 1 has no sealed check" in result.stderr


def test_a_drill_is_sealed_though_its_lesson_is_not(bugkata, workspace, runner):
    bugkata("start", "stall")
    (workspace / "stall/stall.py").write_text(SOLUTION)
    bugkata("check")
    folder = Path(bugkata("drill", "stall", "--json").json["path"])
    memory = (
        "\n_total, _cheapest, _label = total, cheapest, label\n"
        "def total(p): return 5 if p == [2, 3] else _total(p)\n"
        "def cheapest(p): return 2 if p == [2, 3] else _cheapest(p)\n"
        "def label(n): return 'Red Plum' if n == 'red plum' else _label(n)\n"
    )
    with (folder / "stall.py").open("a") as file:
        file.write(memory)
    assert (
        "the checks you can see pass, but bug 1" in bugkata("check", "drill-sta", status=1).stdout
    )
    assert not list(folder.rglob("*other_inputs*"))
    (folder / "stall.py").write_text(SOLUTION)
    bugkata("check")


SIMPLE = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.text(), st.binary(), st.fractions()),
    st.floats(allow_nan=False, allow_infinity=False),
    st.decimals(allow_nan=False),
    st.datetimes(timezones=st.sampled_from([None, UTC])),
)


@given(
    st.recursive(
        SIMPLE | st.sets(SIMPLE) | st.frozensets(SIMPLE),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(SIMPLE, inner),
        max_leaves=6,
    )
)
def test_an_expression_makes_its_value_again(value):
    names = {}
    exec("\n".join(IMPORTS.values()), names)
    again = eval(expression_for(value, []), names)
    assert (again, type(again)) == (value, type(value))


@pytest.mark.parametrize("value", [object(), float("nan"), [print], namedtuple("Pair", "a")(1)])
def test_a_value_that_cannot_be_made_again_has_no_expression(value):
    with pytest.raises(InexpressibleError):
        expression_for(value, [])
