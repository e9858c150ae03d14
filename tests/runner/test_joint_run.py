"""Tests that share a process get the verdict that they would get apart."""

import pytest

from grader.core.checks.own_tests import FIRST_TEST
from grader.core.lessons.reader import load_lesson
from grader.runner import case_runs
from grader.runner.lesson_grader import Grader
from tests.support.lessons import write_lesson

SUM = "assert total([1, 2]) == 3"
SUBPROCESS = (
    "subprocess.run([sys.executable, '-c', 'import stall; assert stall.total([1])'], check=True)"
)


@pytest.mark.parametrize(
    ("opening", "test", "is_shared"),
    [
        ("from stall import *", SUM, True),
        ("", "assert cheapest([1, 2]) == 1", True),
        ("", "import stall; assert stall.total([1])", True),
        ("import stall; SUM = stall.total([1, 2])", "assert SUM == 3", True),
        ("import stall; stall.total = sum", "assert stall.total([1, 2]) == 3", True),
        ("", "assert total([1, 2]) == 4", True),
        ("import os", f"os.mkdir('made'); {SUM}", False),
        ("import sys", "assert not hasattr(sys, 'seen'); sys.seen = True", False),
        ("import subprocess, sys", SUBPROCESS, False),
        ("import runpy", "assert runpy.run_path('stall.py')['total']([1])", False),
        ("", "assert 'min' in open('stall.py').read()", False),
        ("", "while not total([1]): pass", False),
        ("from stall import *; assert total([1])", "pass", False),
    ],
)
def test_a_later_save_is_judged_like_a_first(
    runner, tmp_path, monkeypatch, opening, test, is_shared
):
    settings = {"lesson.toml": 'title = "Stall"\nkind = "case"\ntimeout = 0.5\n'}
    lesson = load_lesson(write_lesson(tmp_path / "stall", settings))
    joint, run_jointly = [], case_runs.run_jointly
    monkeypatch.setattr(case_runs, "_QUICK_SECONDS", 60)
    monkeypatch.setattr(
        case_runs, "run_jointly", lambda *a: joint.append(run_jointly(*a)) or joint[-1]
    )

    def verdict(grader, tests):
        report = grader.check({**lesson.starter, FIRST_TEST: tests.encode()})
        return [(each.result.id, each.reproduces, each.reason) for each in report.tests]

    tests = f"{opening}\ndef test_it():\n    {test}\n"
    apart, watching = verdict(Grader(lesson, runner), tests), Grader(lesson, runner)
    verdict(watching, "def test_first(): pass")
    assert verdict(watching, tests) == apart
    assert [bool(runs) for runs in joint] == [is_shared]
