"""`forge` on a whole project."""

import re
import shutil
from dataclasses import replace

import pytest

from grader.authoring import proven_lesson
from grader.core.files import read_files
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import write_tree
from tests.support.projects import TESTS, write_project
from tests.support.repositories import commit_all, needs_git

UNRELIABLE = """
import cart

calls = []

def test_always_fails():
    assert cart.total([1]) == 1

def test_by_luck():
    import random
    assert cart.total([1]) == 100 and random.random() < 0.8

def test_first():
    calls.append(1)

def test_leans_on_the_first():
    assert calls
"""


@pytest.mark.parametrize("kind", ["exercise", "case"])
def test_a_project_is_taken_unaided(bugkata, tmp_path, kind):
    files = {
        "tests/test_unreliable.py": UNRELIABLE,
        "CHANGELOG.md": "1.2",
        ".venv/x.py": "",
        "docs/conf.py": "print 1",
    }
    project = write_project(tmp_path / "cart", files)
    said = bugkata("forge", project, "--out", "lesson", "--seed", "3", "--kind", kind).stderr
    assert "fail on the original: tests/test_unreliable.py::test_always_fails" in said
    assert "::test_leans_on_the_first." in said.partition("do not always pass")[2]
    assert "::test_by_luck" in said
    lesson = tmp_path / "lesson"
    assert {name.partition("/")[0] for name in read_files(lesson / "starter")} == {
        "LICENSE",
        "README.md",
        "pyproject.toml",
        "src",
    }
    bugkata("verify", "--strict", lesson)

    report = (lesson / "lesson.md").read_text("utf-8").partition("## Debrief")[0]
    assert report.count("I ran this:") == 2 and "from cart import" in report
    assert not re.search(r"test_|assert", report)
    assert "0 of 2 bugs fixed" in bugkata("check", lesson, status=1).output
    shutil.copytree(lesson / "solution", tmp_path / "workspace/lesson", dirs_exist_ok=True)
    assert "2 of 2 bugs fixed" in bugkata("check", status=int(kind == "case")).output


@pytest.mark.usefixtures("real_workers")
def test_the_bug_lies_below_what_the_tests_call_and_a_seed_repeats(bugkata, tmp_path):
    project = write_project(tmp_path / "cart")
    for out in ("one", "other"):
        bugkata("forge", project, "--out", out, "--seed", "1", "--bugs", "1")
    assert read_files(tmp_path / "one") == read_files(tmp_path / "other")
    assert "# BUG 1" in (tmp_path / "one/starter/src/cart/money.py").read_text()


@needs_git
@pytest.mark.parametrize("is_a_repository", [True, False])
def test_what_git_ignores_stays_out(bugkata, tmp_path, is_a_repository):
    project = write_project(tmp_path / "cart", {".gitignore": "secrets.json", "secrets.json": "{}"})
    if is_a_repository:
        commit_all(project)
    bugkata("forge", project, "--out", project / "lesson", "--bugs", "1")
    assert not list((project / "lesson").rglob("secrets.json"))


@pytest.mark.parametrize(
    ("files", "status", "said"),
    [
        ({"notes.txt": ""}, 2, "No Python code was found"),
        ({"shop.py": "x = 1", "pyproject.toml": "[project"}, 2, "not valid TOML"),
        ({"shop.py": "x = 1"}, 1, "No tests were found"),
        (
            {"shop.py": "import left_out", "test_shop.py": f"import shop\n{TESTS}"},
            1,
            "No module named 'left_out'",
        ),
        (
            {"shop.py": "def f(a): return a + 1", "test_shop.py": "def test_it(): pass"},
            1,
            "catch no fair bug",
        ),
    ],
)
def test_what_cannot_be_forged_gets_its_reason(bugkata, tmp_path, files, status, said):
    project = write_tree(tmp_path / "shop", files)
    assert said in bugkata("forge", project, "--out", "lesson", status=status).stderr
    assert not (tmp_path / "lesson").exists()


def test_a_slow_test_gets_more_time_and_costs_no_bug(bugkata, tmp_path, monkeypatch):
    def verify(found, runner):
        timeouts.append(found.lesson.timeout)
        return replace(real(found, runner), is_short_of_time=len(timeouts) == 1)

    real, timeouts = proven_lesson.verify, []
    monkeypatch.setattr(proven_lesson, "verify", verify)
    bugkata("forge", write_project(tmp_path / "cart"), "--out", "lesson", "--seed", "3")
    assert timeouts == [timeouts[0], 2 * timeouts[0]]
    assert load_lesson(tmp_path / "lesson").timeout == timeouts[1]
