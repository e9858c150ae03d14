"""Commands that apply one rule come to one result."""

from grader.publishing.site_builder import build_site
from tests.support.lessons import CHECKS, SOLUTION, write_lesson, write_tree


def test_an_empty_file_may_be_missing_from_an_answer(bugkata, tmp_path):
    empty = {"starter/shop/__init__.py": "", "solution/shop/__init__.py": ""}
    lesson = write_lesson(tmp_path / "stall", empty)
    bugkata("start", lesson)
    answer = write_tree(tmp_path / "workspace/stall", {"stall.py": SOLUTION})
    (answer / "shop/__init__.py").unlink()
    assert "Solved" in bugkata("check").stdout
    bugkata("submit")
    assert bugkata("grade", lesson, "stall.zip", "--json").json["results"][0]["score"] == 1


def test_verify_accepts_just_the_anchors_that_the_site_has(bugkata, course, tmp_path):
    anchors = ["q--a", "the-min-call", "q--a-1"]
    prose = " ".join(f"[Link](#{anchor})" for anchor in [*anchors, "q-a"])
    prose += "\n\n## Q & A\n\n### The [`min`](https://example.org) call\n\n## Q & A\n"
    lesson = write_tree(course / "market/03-reading", {"lesson.md": prose})
    (problem,) = bugkata("verify", lesson, "--json", status=1).json["lessons"][0]["problems"]
    assert "The link to #q-a leads to no heading" in problem["message"]
    build_site(course, tmp_path / "site", "cdn")
    page = (tmp_path / "site/lessons/reading/index.html").read_text("utf-8")
    assert [page.count(f'id="{anchor}"') for anchor in anchors] == [1, 1, 1]


def test_an_authors_remark_reaches_the_terminal_and_the_feedback(bugkata, tmp_path):
    checks = CHECKS.replace("== 5", '== 5, "Count " + "every plum"')
    lesson = write_lesson(tmp_path / "stall", {"checks/test_stall.py": checks})
    detail = bugkata("check", lesson, "--json", status=1).json["checks"][0]["detail"]
    assert detail["remark"] == "Count every plum"
    assert "\n  Count every plum\n  expected" in bugkata("check", status=1).stdout
    bugkata("grade", lesson, "workspace/stall/stall.py", "--out", "results")
    assert "Count every plum" in (tmp_path / "results/feedback/stall.html").read_text("utf-8")
