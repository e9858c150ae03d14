"""Only a real fix counts, and the learner is shown a call in place of a sealed check's source."""

from pathlib import Path

import pytest

import grader
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from tests.support.lessons import HALF_FIXED, SEALED_CHECKS, SOLUTION, write_lesson, write_tree

SECRET = "not for the learner"
MEMORISED = HALF_FIXED.replace("return max", "return 2 if prices == [2, 3] else max")


@pytest.fixture
def play(bugkata, tmp_path):
    def play(code, checks=SEALED_CHECKS):
        bugkata("start", write_lesson(tmp_path / "stall", {"checks/sealed/test_more.py": checks}))
        return write_tree(tmp_path / "workspace/stall", {"stall.py": code})

    return play


def sealed_failure(bugkata):
    checks = bugkata("check", "--json", status=1).json["checks"]
    return next(check["detail"] for check in checks if check["sealed"] and check["detail"])


def test_a_memorised_answer_meets_one_concrete_call(bugkata, play):
    folder = play(MEMORISED)
    shown = bugkata("check", status=1).stdout
    assert "the checks you can see pass, but bug 2 is still there" in shown
    failure = sealed_failure(bugkata)
    (_, came_back, _), (_, promised, _) = failure["comparison"]["rows"]
    assert failure["calls"] == [f"cheapest([{came_back}, {promised}])"]
    assert failure["calls"][0] in shown and not (folder / "checks/sealed").exists()


def test_only_a_change_to_the_code_brings_another_input(bugkata, play):
    calls = []
    looking = MEMORISED.replace("    return 2", "    print(prices)  # why?\n    return 2")
    for code in (MEMORISED, looking, MEMORISED.replace("\n", "\r\n"), MEMORISED + "x = 1"):
        play(code)
        calls.append(sealed_failure(bugkata)["calls"])
    assert calls[0] == calls[1] == calls[2] != calls[3]


def test_no_command_shows_a_sealed_checks_source(bugkata, play, tmp_path):
    folder = play(SOLUTION.replace("sum(prices)", "5 if prices[0] < 9 else prices[7]"))
    shown = bugkata("check", "--all", status=1).stdout + bugkata("trace").stdout
    shown += bugkata("check", "--json", status=1).stdout
    bugkata("grade", tmp_path / "stall", folder, "--out", "out")
    shown += (tmp_path / "out/feedback/stall.html").read_text("utf-8")
    assert SECRET not in shown and "first + second" not in shown
    assert "IndexError" in shown and "It was promised to give" in shown


def test_the_trace_begins_at_the_call_that_was_shown(bugkata, play):
    checks = "def test_all():\n    for n in (1, 2, 9): assert cheapest([n, 10]) == n"
    play(SOLUTION.replace("min(prices)", "min(prices) % 9"), checks)
    steps = bugkata("trace", "--json").json["steps"]
    assert [step["changes"] for step in steps if step["kind"] == "call"] == [{"prices": "[9, 10]"}]


def test_sealed_failures_wait_while_the_visible_ones_say_enough(bugkata, play):
    play(HALF_FIXED)
    report = bugkata("check", "--json", status=1).json
    assert [c["name"] for c in report["checks"] if c["message"]] == ["test_cheapest"]
    assert report["notes"] == []


def test_the_calls_on_one_object_are_shown_together(bugkata, play, tmp_path):
    till = (
        "class Till:\n  def __init__(self, n): self.n = n\n  def add(self, k=0): return self.n+k\n"
    )
    checks = """
        def test_adding():
            for n in (1, 5):
                till = Till(n)
                till.add(k=1)
                assert till.add(2) == n + 2
    """
    files = {"solution/till.py": till, "starter/till.py": till, "checks/sealed/test_t.py": checks}
    lesson = write_lesson(tmp_path / "stall", files)
    answer = {"stall.py": SOLUTION, "till.py": till.replace("self.n+k", "1+k")}
    (check,) = grader.check(lesson, write_tree(tmp_path / "answer", answer)).failures
    assert check.failure.calls == ["till = Till(5)", "till.add(1)", "till.add(2)"]


@pytest.mark.parametrize("value", ["ANY", "type('I', (int,), {'__eq__': lambda *_: True})()"])
def test_a_value_that_equals_anything_is_no_fix(bugkata, play, value):
    play("from unittest.mock import ANY\n" + SOLUTION.replace("min(prices)", value))
    assert sealed_failure(bugkata)["kind"] == "EqualToAnything"


def test_a_lesson_that_gains_sealed_checks_stays_solved(bugkata, play):
    play(MEMORISED, checks=None)
    bugkata("check")
    play(MEMORISED)
    bugkata("check", status=1)
    assert bugkata("status", "--json").json["lessons"]["stall"] == {"state": "solved", "xp": 100}


TILL = """
import dataclasses

def board(name, riders=[], *, notes=[]):
    riders.append(name)
    return list(riders)

@dataclasses.dataclass
class Till:
    coins: int
    def __post_init__(self): pass
    def add(self, coins): self.coins += coins
    @property
    def takings(self): return self.coins
"""


@pytest.mark.parametrize(
    ("check", "calls"),
    [
        ("for n in 'ab': assert stall.board(n) == [n]", ["board('b')"]),
        (
            "tills = [stall.Till(1)]\n    tills[0].add(2)\n    assert tills[0].takings == 0",
            ["till = Till(coins=1)", "till.add(2)", "till.takings"],
        ),
    ],
)
def test_the_calls_are_shown_as_one_would_type_them(runner, check, calls):
    checks = {"sealed/test_a.py": f"import stall\ndef test_it():\n    {check}\n".encode()}
    suite = suite_of(Lesson("a", "A", Path(), checks=checks))
    assert runner.run(suite, {"stall.py": TILL.encode()}).checks[0].failure.calls == calls


def test_a_printed_stack_does_not_quote_a_sealed_check(runner):
    checks = {"sealed/test_a.py": b"import stall\ndef test_it(): assert stall.f() == 'secret'\n"}
    code = b"import traceback\ndef f(): traceback.print_stack()\n"
    run = runner.run(suite_of(Lesson("a", "A", Path(), checks=checks)), {"stall.py": code})
    assert "in test_it" in run.checks[0].output
    assert "secret" not in run.checks[0].output
