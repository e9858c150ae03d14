"""The Python API gives what the commands give, and its manual is true."""

import doctest
import json
import pickle
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import grader
from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION, write_lesson, write_tree
from tests.support.quick_workers import quick_workers, real_workers  # noqa: F401

MANUAL = Path(__file__).parent.parent / "docs/api.md"


def as_printed(result):
    return {"format": 1, **json.loads(json.dumps(result.to_json()))}


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.attempted > 10 and not results.failed


def test_every_name_is_in_the_manual():
    text = MANUAL.read_text(encoding="utf-8")
    for name in grader.__all__:
        assert f"`{getattr(grader, name).__name__}" in text


def test_importing_the_package_loads_none_of_it():
    script = "import sys, grader; print(*(m for m in sys.modules if m.startswith('grader.')))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if not name.startswith("grader._compat")] == []


def test_check_gives_the_commands_report_and_records_nothing(bugkata, workspace, course):
    bugkata("start", "stall")
    folder = write_tree(workspace / "stall", {"stall.py": HALF_FIXED})
    log = (workspace / ".bugkata/progress.jsonl").read_bytes()
    lessons = ("stall", course / "market/01-stall", "course/market/01-stall")
    reports = [as_printed(grader.check(lesson, folder)) for lesson in lessons]
    assert (workspace / ".bugkata/progress.jsonl").read_bytes() == log
    assert reports == [bugkata("check", "--json", status=1).json] * 3


def test_grade_gives_the_commands_results(bugkata, tmp_path, caplog):
    hidden = {"checks/hidden/test_more.py": "def test_none(): assert total([]) == 0"}
    lesson = write_lesson(tmp_path / "stall", hidden)
    odd = SOLUTION.replace("sum(prices)", "sum(prices) or None")
    answers = {"a.py": SOLUTION, "b.py": odd, "c/essay.txt": "", "notes.txt": ""}
    folder = write_tree(tmp_path / "class", answers)
    grading = grader.grade(lesson, folder)
    marks = list(grading)
    assert [(m.student, m.passed, m.score) for m in marks] == [
        ("a", True, 1),
        ("b", False, 0.99),
        ("c", False, None),
    ]
    printed = bugkata("grade", lesson, folder, "--json").json
    assert json.loads(json.dumps([mark.to_json() for mark in marks])) == printed["results"]
    assert grading.confinement == printed["confinement"]
    assert grading.left_out == [str(folder / "notes.txt")]
    assert "notes.txt was not graded" in caplog.text
    assert not (tmp_path / "workspace").exists()


def test_grading_goes_on_after_a_change_of_folder(workspace, tmp_path, monkeypatch):
    write_tree(tmp_path, {"a.py": SOLUTION})
    grading = grader.grade("stall", "a.py")
    monkeypatch.chdir(workspace)
    assert [mark.score for mark in grading] == [1]


def test_an_id_finds_its_lesson_beside_the_learners_copy(bugkata, workspace, monkeypatch):
    bugkata("start", "stall")
    monkeypatch.chdir(workspace)
    assert grader.verify("stall").ok and bugkata("verify", "stall", "--json").json["ok"]


def test_an_error_can_cross_to_another_process(tmp_path):
    with pytest.raises(grader.BugkataError) as raised:
        grader.check(write_lesson(tmp_path / "stall", {"lesson.md": None}), tmp_path)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.problems) == (str(raised.value), raised.value.problems)


@pytest.mark.usefixtures("real_workers")
def test_grading_can_stop_early(tmp_path):
    lesson = write_lesson(tmp_path / "stall", {"lesson.toml": 'title = "T"\ntimeout = 3000'})
    folder = write_tree(tmp_path / "class", {"a.py": SOLUTION, "b.py": "while True: pass"})
    before = set(psutil.Process().children(recursive=True))
    with grader.grade(lesson, [folder], jobs=2, confine=False) as grading:
        assert next(grading).passed
    assert set(psutil.Process().children(recursive=True)) <= before


def test_verify_gives_the_commands_findings(bugkata, course):
    write_tree(course, {"market/01-stall/lesson.toml": 'title = "T"\ncolour = "red"'})
    verification = grader.verify(course)
    assert verification.ok and [each.severity for each in verification.problems] == ["warning"]
    assert as_printed(verification) == bugkata("verify", course, "--json").json
    assert not grader.verify(course, strict=True).ok
    write_tree(course, {"market/02-stock/checks/test_stall.py": CHECKS.replace("5", "6")})
    assert not grader.verify(course / "market/02-stock").ok


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: grader.check("no-such", "."), "There is no lesson"),
        (lambda: grader.check("stal", "."), "Did you mean stall"),
        (lambda: grader.verify("stal"), "Did you mean stall"),
        (lambda: grader.grade("stall", []), "No submission is named"),
        (lambda: grader.check("", "."), "No lesson is named"),
        (lambda: grader.check(Path("stall"), "."), "is not a lesson"),
        (lambda: grader.check("reading", "."), "is a chapter"),
        (lambda: grader.check("stall", "course/course.toml"), "is not a folder"),
        (lambda: grader.grade("stall", "missing.zip"), "missing.zip.*Check the path"),
        (lambda: grader.grade("stall", ["."], jobs=0), "jobs cannot be 0"),
        (lambda: grader.verify(Path("stall")), "does not exist"),
        (lambda: grader.verify(""), "No lesson is named"),
    ],
)
def test_bad_input_is_refused_at_the_call(workspace, call, message):
    with pytest.raises(grader.BugkataError, match=message):
        call()
