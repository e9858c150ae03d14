import pytest

from grader.classroom.submissions import find_submissions, left_out, read_submission
from grader.core.errors import BugkataError
from grader.core.lesson import load_lesson
from tests.support.lessons import write_lesson, write_tree


@pytest.fixture
def lesson(tmp_path):
    return load_lesson(write_lesson(tmp_path / "stall"))


@pytest.fixture
def two_files(tmp_path):
    extra = {"starter/till.py": "x = 1\n", "solution/till.py": "x = 1\n"}
    return load_lesson(write_lesson(tmp_path / "two", extra))


def test_files_and_subfolders_are_submissions_and_litter_is_not(lesson, tmp_path):
    names = ["ana.py", "bo.PY", "cy/stall.py", "di.py.txt", "._ana.py", "__MACOSX/ana.py"]
    folder = write_tree(tmp_path / "class", dict.fromkeys(names, ""))
    found = find_submissions(lesson, [folder, folder / "ana.py"])
    assert [path.name for path in found] == ["ana.py", "bo.PY", "cy"]
    assert left_out(lesson, [folder]) == [folder / "di.py.txt"]


@pytest.mark.parametrize(("name", "cause"), [("", "no submission"), ("all.zip", "Unpack")])
def test_nothing_to_grade(lesson, tmp_path, name, cause):
    folder = write_tree(tmp_path / "class", {"all.zip": ""})
    with pytest.raises(BugkataError, match=cause):
        find_submissions(lesson, [folder / name])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"stall.py": "this", "old/stall.py": "no"}, {"stall.py": b"this"}),
        ({"stall (1).py": "this", "notes.txt": "no"}, {"stall.py": b"this"}),
        ({"work/stall.py": "this", "work/checks/test_stall.py": "no"}, {"stall.py": b"this"}),
        ({"one.py": "?", "two.py": "?"}, {}),
        ({"a/stall.py": "?", "b/stall.py": "?"}, {}),
    ],
)
def test_the_answer_in_a_folder_is_taken_only_when_it_is_clear(lesson, tmp_path, files, expected):
    assert read_submission(lesson, write_tree(tmp_path / "ana", files))[0] == expected


def test_an_answer_of_several_files_is_one_submission_even_when_nested(two_files, tmp_path):
    ana = write_tree(tmp_path / "ana", {"work/stall.py": "a", "work/till.py": "b"})
    assert find_submissions(two_files, [ana / "work"]) == [ana / "work"]
    assert read_submission(two_files, ana)[0] == {"stall.py": b"a", "till.py": b"b"}
