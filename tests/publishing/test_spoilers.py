import json

import pytest

from grader.authoring.pack import pack
from grader.publishing.site_builder import build_site

PROSE = "Story.\n\n## Debrief\n\nSECRET ![](fix.png)\n\n## Sources\n\nBooks."


@pytest.fixture
def lesson(course):
    course.write("basics/01-double/fix.png", b"PNG")
    return course.add(prose=PROSE)


def holding(word, files):
    return {name for name, data in files.items() if word.encode() in name.encode() + data}


def outside_the_download(names):
    return {name for name in names if not name.startswith("download/course.zip/")}


def test_spoilers_stand_only_in_files_of_their_own(course, lesson):
    (lesson / "lesson.fr.md").write_text(PROSE.replace("Story", "Histoire"))
    assert course.build().problems == []
    assert "Books." in course.page()
    assert outside_the_download(holding("SECRET", course.unpacked())) == {
        f"{language}lessons/double/earned/{name}.json"
        for language in ("", "fr/")
        for name in ("bug-1", "hint-1-0", "solution", "debrief")
    }
    words = json.loads(course.by_plain_name()["data/search.json"])["double"].split()
    assert "books" in words
    assert "secret" not in words
    assert "secret" not in json.loads(course.by_plain_name()["fr/data/search.json"])["double"]


def test_a_lesson_for_the_terminal_has_its_spoilers_only_in_the_download(course, lesson):
    (lesson / "lesson.toml").write_text('title = "Doubling"\nbrowser = false')
    assert "solutions of terminal-only lessons" in course.build().notice
    assert outside_the_download(holding("SECRET", course.unpacked())) == set()


def test_the_download_has_only_what_is_played(course, lesson):
    for name in ("NOTES.md", "lesson.notes.md", "submissions/marks.csv", "old_checks.py"):
        course.write(f"basics/01-double/{name}", "FOR-STAFF-ONLY")
    course.build()
    assert holding("FOR-STAFF-ONLY", course.unpacked()) == set()


def test_hidden_checks_are_in_no_file_or_archive(course, lesson):
    course.build()
    files = course.unpacked()
    assert "lessons/double/bundle.json/checks/test_double.py" in holding("test_3", files)
    assert holding("test_SECRET", files) == set()


def test_a_symbolic_link_does_not_publish_a_hidden_check(course, lesson):
    (lesson / "checks/test_more.py").symlink_to("hidden/test_SECRET.py")
    [problem] = course.build().problems
    assert (problem.file, problem.severity) == (lesson / "checks/test_more.py", "error")
    assert holding("test_SECRET", course.unpacked()) == set()


def test_a_course_packed_without_solutions_is_playable(course, lesson, tmp_path):
    course.build()
    key = json.loads(course.by_plain_name()["lessons/double/bundle.json"])["key"]
    pack(course.path, tmp_path / "packed", with_solutions=False)
    assert build_site(tmp_path / "packed", course.out, "cdn").problems == []
    assert json.loads(course.by_plain_name()["lessons/double/bundle.json"])["key"] == key
    assert "Run checks" in course.page()
    assert 'data-part="solve"' not in course.page()
    assert holding("SECRET", course.unpacked()) == {
        "lessons/double/earned/bug-1.json",
        "lessons/double/earned/hint-1-0.json",
        "download/course.zip/basics/01-double/starter/double.py",
    }
