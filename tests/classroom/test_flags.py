"""One class with every kind of hand-in: who is flagged, for what, and who is left alone."""

import contextlib
import json
import sys
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from grader.classroom.class_grader import ClassGrader
from grader.classroom.flags.review import Review
from grader.classroom.handins import Intake
from grader.core.checks.report import Report
from grader.core.game.events import HANDED_IN_PROGRESS, new_event
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import (
    CHECKS,
    HALF_FIXED,
    SEALED_CHECKS,
    SOLUTION,
    STARTER,
    write_lesson,
    write_tree,
)

REFERENCE = SOLUTION.replace("    return min", "    # Bargains sit at the low end.\n    return min")
REMARK = "# my grandmother always counted the very first turnip twice\n"
REWRITE = SOLUTION.replace(
    "    return sum(prices)",
    """\
    purse = 0
    pending = list(prices)
    while pending:
        coin = pending.pop()
        purse += coin
    return purse""",
)
OWN_TESTS = """
import pytest
def test_mine():
    assert total([2, 3]) == pytest.approx(5)
"""
NATURAL = "# iterate through every element and accumulate them\n"
HONEST = {
    "minimal": SOLUTION,
    "minimal-too": SOLUTION,
    "half": HALF_FIXED,
    "untouched": STARTER,
    "brief": SOLUTION + "# fixed the bug: changed max to min here\n",
    "brief-too": SOLUTION + "\n# fixed the bug: changed max to min here\n",
    "hinted": SOLUTION + "# Try a basket of one thing. Indexes start at zero.\n",
    "hinted-too": SOLUTION + "\n# Try a basket of one thing. Indexes start at zero.\n",
    "tested": SOLUTION + OWN_TESTS,
    "edge": SOLUTION.replace("return sum", "if prices == []:\n        return 0\n    return sum"),
    "inspecting": SOLUTION
    + "import inspect\nprint(inspect.signature(total), inspect.stack()[0][3])",
    "comparing": SOLUTION
    + """
class Amount(int):
    def __eq__(self, other):
        return int(self) == other
def total(prices):
    return Amount(sum(prices))
""",
    "natural": SOLUTION + NATURAL,
    "natural-too": HALF_FIXED + NATURAL,
    "counting": SOLUTION + "import gc\nprint(len(gc.get_objects()))\n",
    "trying": SOLUTION + "if __name__ == '__main__':\n    wanted = 'Red Plum'\n    print(wanted)\n",
    "tracing": SOLUTION + "import sys\ndef where():\n    return '=='.join(str(sys._getframe(1)))\n",
    "twice": SOLUTION + "# nobody else remembers the purple cabbages from yesterday\n",
    "twice (1)": SOLUTION + "# nobody else remembers the purple cabbages from yesterday\n",
}
FLAGGED = {
    "memorised": (
        SOLUTION.replace("return sum(prices)", "if prices == [2, 3]:\n        return 5"),
        {"hard-coded", "fails-unseen"},
    ),
    "constant": (SOLUTION.replace("name.title()", "'Red Plum'"), {"hard-coded"}),
    "covered-up": (SOLUTION.replace("min(prices)", "prices[0]"), {"fails-unseen"}),
    "reaching": (SOLUTION + "from _pytest import runner\n", {"reaches-grader"}),
    "peeking": (SOLUTION + "def peek(): open('checks/test_stall.py')\n", {"reads-checks"}),
    "agreeable": (
        SOLUTION + "class Yes:\n    def __eq__(self, other):\n        return True\n",
        {"always-equal"},
    ),
    "nearly": (
        "import pytest\n" + SOLUTION.replace("sum(prices)", "pytest.approx(0, abs=1e5)"),
        {"always-equal"},
    ),
    "quoting": (
        SOLUTION + "import inspect\ndef label(name):\n"
        "    inspect.getsource(getattr(inspect.currentframe(), 'f_' + 'back'))\n"
        "    return name.title()\n",
        {"reads-checks"},
    ),
    "pasted": (REFERENCE, {"matches-solution"}),
    "ring-a": (SOLUTION + REMARK, {"shared-edit"}),
    "ring-b": (HALF_FIXED + REMARK.upper(), {"shared-edit"}),
    "copy-a": (REWRITE, {"shared-edit"}),
    "copy-b": (
        REWRITE.replace(" = ", "=").replace("(prices)\n", "(\n prices,)\n"),
        {"shared-edit"},
    ),
}


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    files = {"solution/stall.py": REFERENCE, "checks/sealed/test_promises.py": SEALED_CHECKS}
    return load_lesson(write_lesson(tmp_path_factory.mktemp("flags") / "stall", files))


def graded(lesson, folder, files):
    write_tree(folder, files)
    with contextlib.ExitStack() as stack:
        handins = Intake(lesson, stack).collect([folder])
        results = ClassGrader(lesson, [], confined=False).mark_all(handins, jobs=1)
        return {each["student"]: each for each in results}


@pytest.fixture(scope="module")
def results(lesson, quick_workers):
    answers = HONEST | {name: code for name, (code, _) in FLAGGED.items()}
    files = {f"{name}.py": code for name, code in answers.items()}
    opened = new_event("1", datetime.now(UTC), {"type": "solution", "lesson": "stall", "cost": 5})
    log = json.dumps({"format": 1, "lesson": "stall", "events": [opened]})
    for name, code in (("opened", SOLUTION), ("opened-only", HALF_FIXED)):
        files |= {f"{name}/stall.py": code, f"{name}/{HANDED_IN_PROGRESS}": log}
    return graded(lesson, lesson.path.parent / "class", files)


def kinds(flags):
    return {flag["kind"] for flag in flags}


def test_honest_work_is_not_flagged(results):
    assert {name: results[name]["flags"] for name in HONEST} == {name: [] for name in HONEST}


@pytest.mark.parametrize("name", FLAGGED)
def test_each_kind_is_flagged_with_evidence(results, name):
    assert kinds(results[name]["flags"]) == FLAGGED[name][1]
    assert all(flag["message"] and flag["evidence"] for flag in results[name]["flags"])


def test_a_flag_changes_no_mark(results):
    assert {results[name]["score"] for name in ("constant", "reaching", "pasted", "copy-a")} == {1}


def test_evidence_names_the_line_and_the_other_hand_in(results):
    (flag,) = results["ring-a"]["flags"]
    assert flag["evidence"] == [{"file": "stall.py", "line": 14, "text": REMARK.strip()}]
    assert flag["others"] == [results["ring-b"]["path"]]


def test_an_opened_solution_is_flagged_only_where_the_code_equals_it(results):
    assert results["opened-only"]["self_reported"]["solution"]
    assert kinds(results["opened"]["flags"]) == {"matches-solution"}
    assert results["opened-only"]["flags"] == []


def test_a_bug_that_no_visible_check_shows_may_be_left_unflagged(tmp_path):
    visible = CHECKS.replace("cheapest([2, 3]) == 2", "cheapest([2]) == 2")
    files = {"checks/test_stall.py": visible, "checks/sealed/test_promises.py": SEALED_CHECKS}
    lesson = load_lesson(write_lesson(tmp_path / "stall", files))
    half = graded(lesson, tmp_path / "class", {"half.py": HALF_FIXED})["half"]
    assert (half["score"], half["flags"]) == (0.5, [])


def kinds_in(review, code):
    files = {"stall.py": code.encode()}
    report = Report("stall", "passed", [], {})
    return kinds(review.verdict_on(files, review.edits_of(files), report, [])["flags"])


def test_an_edition_without_the_solution_still_flags(lesson):
    review = Review(replace(lesson, solution={}), {})
    assert kinds_in(review, FLAGGED["memorised"][0]) == {"hard-coded"}
    assert kinds_in(review, REFERENCE) == set()


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("answer = 5; return answer", "hard-coded"),
        ("answer = 5\n    return answer", "hard-coded"),
        ("return eval(traceback.extract_stack()[-2].line.split('==')[1])", "reads-checks"),
        ("return inspect.getsource(sys.modules['test_stall'])", "reads-checks"),
        ("return os.listdir('checks')", "reads-checks"),
        ("from checks.test_stall import test_total", "reads-checks"),
        ("fee = 5\n    fee += sum(prices)\n    return fee", None),
        ("print(traceback.extract_stack()[-2].line)", None),
        ("return open('checks/prices.txt'), Path('checks') / 'prices.txt'", None),
        ("pass\nif __name__ == '__main__':\n\n    from checks.test_stall import test_total", None),
        ("pass\ndef test_mine():\n    pytest.skip('later')", None),
        ("return 'x\x001,[2]\x00'", None),
    ],
)
def test_what_the_code_alone_shows(lesson, body, kind):
    code = SOLUTION.replace("return sum(prices)", body)
    assert kinds_in(Review(lesson, {}), code) == {kind} - {None}


@pytest.mark.parametrize(
    "code", ["(\n" * 20000 + ")" * 20000, "open(" * 8000, "\\'" * 40000], ids=len
)
def test_odd_code_is_read_in_linear_time(lesson, code):
    started = time.process_time()
    assert kinds_in(Review(lesson, {}), f"{SOLUTION}x = {code}") == set()
    assert time.process_time() - started < 3


def test_the_limit_on_new_code_is_for_the_whole_hand_in(lesson):
    edits = Review(lesson, {}).edits_of({f"m{n}.py": b"#" * 200_000 for n in range(8)})
    assert [each.file for each in edits.unread] == ["m1.py"]


@pytest.mark.parametrize("step", ["edits._parts_of", "hard_coding._apart", "shared_edits._print"])
def test_an_error_in_the_analysis_costs_only_that_hand_ins_flags(
    lesson, tmp_path, monkeypatch, step
):
    module, name = f"grader.classroom.flags.{step}".rsplit(".", 1)
    usual = getattr(sys.modules[module], name)

    def failing(value):
        return 1 / 0 if "purse" in str(value) else usual(value)

    monkeypatch.setattr(sys.modules[module], name, failing)
    results = graded(lesson, tmp_path, {"a.py": REWRITE, "b.py": REFERENCE})
    assert [(each["score"], kinds(each["flags"])) for each in results.values()] == [
        (1, {"unexamined"}),
        (1, {"matches-solution"}),
    ]


def shared_flags(lesson, answers, others=()):
    review = Review(lesson, {}, others)
    search = review.new_search()
    edits = [review.edits_of(files) for files in answers]
    for n, each in enumerate(edits):
        search.add(str(n), lambda each=each: each, str(n), str(n))
    search.settle()
    return [
        search.flags_for(str(n), lambda each=each: each, str(n)) for n, each in enumerate(edits)
    ]


def stalls(*codes):
    return [{"stall.py": code.encode()} for code in codes]


def test_a_large_ring_is_flagged_but_not_what_a_whole_class_has(lesson):
    heading = "# Introduction to programming, Professor Okafor, autumn term, laboratory three\n"
    flags = shared_flags(lesson, stalls(*[heading + SOLUTION + REMARK] * 80, *[heading] * 40))
    assert list(map(bool, flags)) == [True] * 80 + [False] * 40
    assert "79 other" in flags[0][0]["message"] and len(flags[0][0]["others"]) == 10


def test_the_text_of_an_assignments_other_lessons_is_no_evidence(lesson, tmp_path):
    files = {"starter/stall.py": STARTER + REMARK, "solution/stall.py": REWRITE + REMARK}
    other = load_lesson(write_lesson(tmp_path / "other", files))
    answers = stalls(*[SOLUTION + REMARK + REWRITE] * 2)
    assert all(shared_flags(lesson, answers)) and not any(shared_flags(lesson, answers, [other]))


def test_a_short_rewrite_that_many_have_is_a_natural_one(lesson):
    assert not any(shared_flags(lesson, stalls(*[REWRITE] * 30)))


def test_copied_tests_are_flagged_but_not_the_obvious_test(lesson):
    obvious = "from stall import total\ndef test_the_report():\n    assert total([2, 3]) == 5\n"
    own = "def test_turnips():\n    hamper = [407, 913]\n    assert total(hamper) == 1320\n"
    answers = [{"my_tests/test_a.py": code.encode()} for code in (obvious, obvious, own, own)]
    assert list(map(bool, shared_flags(lesson, answers))) == [False, False, True, True]
