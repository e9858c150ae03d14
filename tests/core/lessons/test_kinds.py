"""A new kind of lesson needs only its class, since nothing else asks which kind a lesson has."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import grader
from grader.core.lessons.kinds import KINDS
from grader.core.lessons.kinds.exercise import Exercise
from tests.support.lessons import HALF_FIXED, write_tree


class Exam(Exercise):
    """No partial credit, no solution on sale, and its links go unchecked."""

    name = "exam"
    actions = ("edit", "check")
    proofs = ("structure", "fairness")

    def judge(self, lesson_id, key, run):
        report = super().judge(lesson_id, key, run)
        return replace(report, bugs=dict.fromkeys(report.bugs, report.passed))

    def refusal(self, action, lesson_id):
        return f"An exam has no {action}."

    def size(self, bugs):
        return "exam"


@pytest.fixture
def exam(monkeypatch, course, bugkata):
    monkeypatch.setitem(KINDS, "exam", Exam())
    files = {"lesson.toml": 'title = "T"\nkind = "exam"', "lesson.md": "[A dead link](gone.png)"}
    write_tree(course / "market/01-stall", files)
    bugkata("init", "--course", course)


def test_a_new_kind_is_listed_played_graded_and_verified_by_its_own_rules(exam, bugkata, tmp_path):
    assert re.search(r"stall +T +exam", bugkata("list").stdout)
    bugkata("start", "stall")
    answer = write_tree(tmp_path / "workspace/stall", {"stall.py": HALF_FIXED})
    assert "0 of 2 bugs fixed" in bugkata("check", status=1).stdout
    assert "An exam has no solution" in bugkata("solution", "--yes", status=2).stderr
    assert [mark.score for mark in grader.grade("stall", answer / "stall.py")] == [0]
    problems = " ".join(each.message for each in grader.verify("stall").problems)
    assert "still reported open once fixed" in problems and "link" not in problems


def test_the_site_offers_only_what_the_kind_allows(exam, bugkata, tmp_path):
    bugkata("site", "build", "--assets", "cdn")
    site = tmp_path / "_site"
    assert [path.parts[-3] for path in site.rglob("lessons/*/earned/solution*.json")] == ["stock"]
    assert {path.parts[-3] for path in site.glob("lessons/*/drills/drill-*")} == {"stock"}
    assert '"hasSolution": false' in (site / "lessons/stall/index.html").read_text("utf-8")


def test_nothing_outside_the_kinds_compares_a_lessons_kind():
    root = Path(grader.__file__).parent
    names = "|".join(KINDS)
    asks = re.compile(rf"""is_chapter|isChapter|(==|!=|\bin|case) [(\[]?["']({names})["']""")
    sources = [*root.rglob("*.py"), *root.parent.glob("site/[st]*/**/*.[hj]*")]
    assert len(sources) > 200
    outside = [path for path in sources if not {"kinds", "_compat"} & set(path.parts)]
    assert [path for path in outside if asks.search(path.read_text(encoding="utf-8"))] == []
