import errno
import os
import shutil

import pytest

from grader.core.errors import BugkataError
from grader.publishing.site_builder import MARKER, build_site
from grader.storage import output_folder


def disk_full(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_rebuild_drops_stale_pages_and_keeps_git_and_cname(course):
    course.add()
    course.out.mkdir()
    course.build()
    first = course.published()
    gone = course.add("basics/02-gone")
    course.build()
    (course.out / ".git").mkdir()
    (course.out / ".git" / "HEAD").write_text("main")
    (course.out / "CNAME").write_text("example.org")
    shutil.rmtree(gone)
    course.build()
    assert course.published() == first | {".git/HEAD": b"main", "CNAME": b"example.org"}


def test_cleaning_does_not_follow_symbolic_links(course):
    lesson = course.add()
    course.build()
    (course.out / "shortcut").symlink_to(lesson)
    course.build()
    assert (lesson / "lesson.md").read_text() == "Ada's sums are off."


def test_a_foreign_folder_is_left_alone(course):
    course.out.mkdir()
    (course.out / "thesis.txt").write_text("mine")
    with pytest.raises(BugkataError, match=r"did not make it\. Name a new or empty folder"):
        course.build()
    assert course.published() == {"thesis.txt": b"mine"}


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (".", "holds the course itself"),
        ("..", "holds the course itself"),
        ("basics/01-double/starter/site", "is part of a lesson"),
        ("course.toml", "is a file"),
        ("course.toml/site", "cannot be written"),
    ],
)
def test_unfit_places_are_refused_even_with_a_marker(course, out, cause):
    course.add()
    course.write(MARKER, "")
    course.write(f"../{MARKER}", "")
    before = sorted(course.path.parent.rglob("*"))
    with pytest.raises(BugkataError, match=cause):
        build_site(course.path, course.path / out, "cdn")
    assert sorted(course.path.parent.rglob("*")) == before


def test_the_site_may_stand_in_the_course_folder(course):
    course.add()
    for _ in range(2):
        result = build_site(course.path, course.path / "_site", "cdn")
        assert (result.pages, result.problems) == (1, [])


def test_a_failed_first_build_leaves_nothing(course, monkeypatch):
    monkeypatch.setattr(output_folder, "write_files", disk_full)
    with pytest.raises(BugkataError, match="No space left on device"):
        course.build()
    assert not course.out.exists()


@pytest.mark.parametrize("failing_move", range(8))
def test_a_failed_rebuild_leaves_the_former_site(course, monkeypatch, failing_move):
    course.add()
    course.build()
    before = course.published()
    course.add("basics/02-new")
    moves = iter([os.rename] * failing_move + [disk_full] + [os.rename] * failing_move)
    monkeypatch.setattr(os, "rename", lambda source, target: next(moves)(source, target))
    with pytest.raises(BugkataError, match="No space left on device"):
        course.build()
    assert course.published() == before
