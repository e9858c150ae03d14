"""A case is solved by reproducing each bug with a test of one's own, and fixing it."""

import json
import subprocess
import sys
import zipfile

import pytest

import grader
from tests.support.lessons import (
    CHECKS,
    HALF_FIXED,
    SEALED_CHECKS,
    SOLUTION,
    STARTER,
    write_lesson,
    write_tree,
)

IMPORTS = "import pytest, stall\nfrom stall import *\n"
TOTAL = "def test_sum(): assert total([1, 2]) == 3\n"
CHEAPEST = "def test_low(): assert cheapest([1, 2]) == 1\n"
CASE = {
    "lesson.toml": 'title = "The stall"\nkind = "case"\ntimeout = 0.5\n',
    "checks/sealed/test_promises.py": SEALED_CHECKS,
}


@pytest.fixture
def lesson(tmp_path):
    return write_lesson(tmp_path / "lessons/stall", CASE)


@pytest.fixture
def save(bugkata, lesson, tmp_path):
    """Writes the learner's tests and code, and gives the verdict as JSON."""
    bugkata("start", lesson)

    def save(tests=None, code=None, status=1, **others):
        files = {"my_tests/test_report.py": tests and IMPORTS + tests, "stall.py": code}
        write_tree(tmp_path / "workspace/stall", files | others)
        return bugkata("check", "--json", status=status).json

    return save


def steps(report):
    return [(bug["reproduced"], bug["fixed"]) for bug in report["bugs"]]


def test_the_learner_gets_a_test_to_fill_in_and_no_failing_one(bugkata, save, tmp_path):
    report, folder = save(), tmp_path / "workspace/stall"
    assert not (folder / "checks").exists() and report["tests"] == []
    assert {(c["sealed"], c["message"], c["detail"]) for c in report["checks"]} == {
        (True, "", None)
    }
    shown = bugkata("check", status=1).stdout
    assert "write a test in my_tests/test_report.py" in shown and "test_total" not in shown
    assert "No test of yours fails" in bugkata("trace", status=2).stderr
    plain = subprocess.run([sys.executable, "-m", "pytest"], cwd=folder, capture_output=True)
    assert b"1 passed" in plain.stdout


def test_it_is_solved_only_when_every_bug_is_reproduced_and_fixed(bugkata, save):
    assert steps(save(TOTAL)) == [(True, False), (False, False)]
    assert steps(save(code=SOLUTION)) == [(True, True), (False, True)]
    assert bugkata("status", "--json").json["xp"] == 0
    assert save(TOTAL + CHEAPEST + "def test_wrong(): assert False", status=0)["status"] == "passed"
    assert "case-closed" in bugkata("status", "--json").json["badges"]


@pytest.mark.parametrize(
    ("test", "reason"),
    [
        ("assert total([1, 2]) == 2", "it fails on correct code too"),
        ("assert False", "it fails on correct code too"),
        ("assert totl([1]) == 1", "test_report.py:4: NameError"),
        ("while True: pass", "it fails on correct code too"),
        ("assert total([0, 2]) == 2", "it passes with the bug"),
        ("pytest.skip()", "it is skipped"),
        ("assert '[1:]' not in open('stall.py').read()", "it reads the code"),
        ("import pathlib; assert b'max' not in pathlib.Path(stall.__file__).read_bytes()", "reads"),
        ("import inspect; assert 'min' in inspect.getsource(cheapest)", "it reads the code"),
        ("import inspect; assert 'min' in inspect.getsource(stall)", "it reads the code"),
        ("assert 'min' in stall.__loader__.get_source('stall')", "it reads the code"),
        ("assert 'min' in cheapest.__code__.co_names", "it reads the code"),
        ("assert cheapest.__defaults__ is None", "it reads the code"),
        ("import dis; assert 'min' in dis.Bytecode(cheapest).dis()", "it reads the code"),
        ("try: text = open('stall.py').read()\n    except BaseException: pass", "reads the code"),
        (f"import os; assert os.path.getsize('stall.py') == {len(SOLUTION)}", "correct code too"),
        ("import os; assert os.system('grep -q min stall.py') == 0", "correct code too"),
        (
            "import inspect, concurrent.futures as f\n"
            "    assert 'min' in f.ThreadPoolExecutor().submit(inspect.getsource, stall).result()",
            "it reads the code",
        ),
        (
            "import traceback\n    try: cheapest(0)\n"
            "    except TypeError: assert 'min(p' in traceback.format_exc()",
            "correct code too",
        ),
        ("(:", "it does not load"),
    ],
)
def test_a_test_that_does_not_count_is_told_why(save, test, reason):
    report = save(f"def test_it():\n    {test}")
    assert steps(report) == [(False, False)] * 2
    assert reason in report["tests"][0]["reason"]


@pytest.mark.parametrize(
    "test",
    [
        "import runpy; assert runpy.run_path('stall.py')['total']([1]) == 1",
        "from unittest import mock\n    with mock.patch('stall.label', autospec=True):\n"
        "        assert total([1]) == 1",
        "import inspect; inspect.signature(total); assert total([1]) == 1",
        "assert total([int(open('my_tests/one.txt').read())]) == 1",
        "while total([1]) != 1: pass",
        "import subprocess, sys\n    code = 'import stall; assert stall.total([1])'\n"
        "    subprocess.run([sys.executable, '-c', code], check=True)",
        "import doctest; doctest.testmod(stall); assert total([1]) == 1",
    ],
)
def test_ordinary_ways_to_run_the_code_count(save, test):
    report = save(f"def test_it():\n    {test}", **{"my_tests/one.txt": "1"})
    assert report["tests"][0]["reproduces"] == [1]


def test_a_test_that_is_expected_to_fail_is_told_so(save):
    assert "expected to fail" in save("@pytest.mark.xfail\n" + TOTAL)["tests"][0]["reason"]


@pytest.mark.parametrize("test", ["def test_it(): {}[total([40, 2])]", "{}[total([40, 2])]"])
def test_an_error_in_a_test_does_not_tell_what_the_solution_gives(save, test):
    shown = json.dumps(save(test)["tests"])
    assert "KeyError: 2" in shown and "42" not in shown


def test_a_bug_is_not_fixed_while_the_test_that_reproduces_it_fails(save):
    code = SOLUTION.replace("sum(prices)", "sum(prices[len(prices) > 5 :])")
    report = save("def test_six(): assert total([1] * 6) == 6\n" + CHEAPEST, code)
    assert steps(report) == [(True, False), (True, True)]


def test_a_broken_file_costs_no_other_files_tests(save):
    report = save(TOTAL, **{"my_tests/test_scratch.py": "import nothing_here"})
    assert [test["reproduces"] for test in report["tests"]] == [[], [1]]


def test_the_learners_tests_cannot_sway_the_checks(save):
    patch = "import stall\nstall.__dict__.update(total=sum, cheapest=min)"
    assert not any(fixed for _, fixed in steps(save(TOTAL, **{"my_tests/conftest.py": patch})))


def test_a_sealed_call_is_shown_once_the_learners_own_test_passes(bugkata, save):
    assert not any(check["message"] for check in save(TOTAL)["checks"])
    assert "total(prices=[1, 2])" in bugkata("trace").stdout
    report = save(code=SOLUTION.replace("sum(prices)", "3"))
    assert "but bug 1 is still there" in report["notes"][0]
    assert [c["message"] for c in report["checks"] if c["message"]] == [
        "total([2, 3]) gave 3; promised: 5"
    ]


def test_hints_go_from_reproducing_to_locating(bugkata, save):
    save(code=SOLUTION)
    assert bugkata("hint", "--json").json["cost"] == 5
    save(TOTAL, code=STARTER)
    assert bugkata("hint", "--json").json["cost"] == 10
    save(code=HALF_FIXED)
    assert bugkata("hint", "--json").json["bug"] == 2


def test_tests_outlast_a_reset_and_travel_with_an_export(
    bugkata, save, lesson, tmp_path, monkeypatch
):
    save(TOTAL, code=SOLUTION)
    bugkata("reset", "--yes")
    assert steps(save()) == [(True, False), (False, False)]
    bugkata("progress", "export", "out.json")
    monkeypatch.setenv("BUGKATA_WORKSPACE", str(tmp_path / "laptop"))
    bugkata("start", lesson)
    bugkata("progress", "import", "out.json")
    assert steps(bugkata("check", "--json", status=1).json)[0] == (True, False)


def test_reproducing_and_fixing_each_earn_half_a_bug(bugkata, save, lesson, tmp_path):
    save(TOTAL + CHEAPEST, code=HALF_FIXED)
    bugkata("submit", "--out", "class/a_1_5_stall.zip")
    sent = {
        "b_2_6_stall.py": SOLUTION,
        "c_3_7_stall.py": SOLUTION,
        "c_3_8_test_report.py": "",
        "c_3_9_test_report-1.py": IMPORTS + TOTAL + CHEAPEST,
        "d_4_10_stall.py": "(:",
        "d_4_11_test_mine.py": IMPORTS + TOTAL + "def test_no(): assert False",
    }
    write_tree(tmp_path / "class", sent)
    results = bugkata("grade", lesson, "class", "--out", "out", "--json").json["results"]
    assert [result["score"] for result in results] == [0.75, 0.5, 1, 0.25]
    page = (tmp_path / "out/feedback/d-4.html").read_text("utf-8")
    assert "test_no does not count" in page and "Bug 1 is reproduced" in page
    assert "promised" not in (tmp_path / "out/feedback/a-1.html").read_text("utf-8")
    assert grader.check(lesson, tmp_path / "workspace/stall").score == 0.75


def test_a_folder_with_tests_is_one_students(lesson, tmp_path):
    folder = write_tree(tmp_path / "al", {"stall.py": SOLUTION, "my_tests/test_a.py": CHECKS})
    assert [mark.score for mark in grader.grade(lesson, folder)] == [1]


def test_a_pack_without_solutions_still_judges_all_three_steps(bugkata, lesson, tmp_path):
    assert "scrambled" in bugkata("pack", lesson, "--out", "stall", "--no-solutions").stderr
    files = [path for path in (tmp_path / "stall").rglob("*") if path.is_file()]
    assert not any(b"min(prices)" in path.read_bytes() for path in files)
    bugkata("start", "./stall")
    write_tree(tmp_path / "workspace/stall", {"my_tests/test_a.py": IMPORTS + CHEAPEST})
    assert bugkata("locate", "stall.py:9", "--json").json["bug"] == 2
    bug = bugkata("check", "--json", status=1).json["bugs"][1]
    assert bug == {"number": 2, "reproduced": True, "located": True, "fixed": False}


def test_gradescope_gets_what_it_needs_to_judge_tests(bugkata, lesson, tmp_path):
    bugkata("gradescope", lesson, "--points", "4", "--out", "auto.zip")
    with zipfile.ZipFile(tmp_path / "auto.zip") as archive:
        archive.extractall(tmp_path / "root/source")
    write_tree(tmp_path / "root/submission", {"stall.py": HALF_FIXED, "test_a.py": CHECKS})
    (tmp_path / "root/results").mkdir()
    main = "import sys, grader.classroom.autograder as a; a.main(sys.argv[1])"
    command = [sys.executable, "-c", main, tmp_path / "root"]
    subprocess.run(command, cwd=tmp_path / "root/source", check=True, capture_output=True)
    results = json.loads((tmp_path / "root/results/results.json").read_bytes())
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == 3


@pytest.mark.parametrize(
    "command",
    [
        "new case made",
        "new case made --starter old/stall.py --solution stall.py --checks test_stall.py",
        "forge stall.py --checks test_stall.py --out made --bugs 1 --seed 1 --kind case",
    ],
)
def test_a_case_can_be_made(bugkata, tmp_path, command):
    write_tree(
        tmp_path, {"old/stall.py": HALF_FIXED, "stall.py": SOLUTION, "test_stall.py": CHECKS}
    )
    bugkata(*command.split())
    bugkata("verify", "made", "--strict")
    assert "case, 1 bug" in bugkata("start", "./made").stdout
    first_hint = bugkata("hint", "--yes", "--json").json["text"]
    assert first_hint.startswith(("Test two marks", "To make it happen, try: "))


def test_a_drill_can_be_played_as_a_case(bugkata, workspace):
    bugkata("start", "stall")
    write_tree(workspace, {"stall/stall.py": SOLUTION})
    bugkata("check")
    folder = workspace / bugkata("drill", "--kind", "case", "--json").json["lesson"]
    write_tree(folder, {"stall.py": SOLUTION})
    bugkata("check", status=1)
    write_tree(folder, {"my_tests/test_all.py": CHECKS})
    assert "Solved" in bugkata("check").stdout
