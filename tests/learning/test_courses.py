import shutil
import zipfile

import pytest

from tests.support.lessons import write_lesson, write_tree
from tests.support.repositories import commit_all, needs_git


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_a_course_from_a_zip(bugkata, course, tmp_path, separator):
    with zipfile.ZipFile("course.zip", "w") as archive:
        archive.writestr("__MACOSX/course.toml", "litter")
        for path in course.rglob("*.*"):
            archive.writestr(separator.join(path.relative_to(tmp_path).parts), path.read_bytes())
    assert "Market day, 3 lessons" in bugkata("init", "--course", "course.zip").stdout
    (tmp_path / "course.zip").unlink()
    assert "Mira" in bugkata("start", "stall").stdout


@needs_git
def test_a_course_from_git_is_updated_by_another_init(bugkata, course):
    url = commit_all(course)
    assert "trust" in bugkata("init", "--course", url).stderr
    bugkata("done", "reading")
    write_lesson(course / "market/04-scales")
    commit_all(course)
    assert len(bugkata("list", "--json").json["lessons"]) == 3
    assert "4 lessons" in bugkata("init", "--course", url).stdout
    assert bugkata("status", "--json").json["xp"] == 150


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("nowhere", "does not exist"),
        ("~no-such-user/course", "does not exist"),
        ("course/market", "not a course"),
        ("course/market/01-stall/lesson.md", "not a readable zip"),
        pytest.param("{here}/nowhere", "git could not fetch", marks=needs_git),
    ],
)
def test_a_bad_course_leaves_no_workspace(bugkata, course, tmp_path, given, cause):
    given = given.format(here=tmp_path.as_uri())
    assert cause in bugkata("init", "--course", given, status=2).stderr
    assert not (tmp_path / "workspace").exists()


def test_a_played_workspace_follows_its_course_but_takes_no_other(
    bugkata, workspace, course, tmp_path
):
    bugkata("start", "stall")
    write_lesson(write_tree(tmp_path / "other", {"course.toml": 'title = "Other"'}) / "a/b")
    assert "another course" in bugkata("init", "--course", "other", status=2).stderr
    shutil.move(course, "moved")
    write_lesson(tmp_path / "moved/market/04-scales")
    assert "4 lessons" in bugkata("init", "--course", "moved").stdout
