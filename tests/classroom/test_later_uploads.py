"""What a student uploads after their first hand-in, or in the wrong place, is not lost."""

import pytest

from grader.classroom.answers import find_answer
from grader.classroom.items import Item, as_the_lms_states
from grader.classroom.lost_tests import lost_tests
from grader.core.lessons.reader import load_lesson
from tests.classroom.test_notebooks import notebook
from tests.support.archives import zipped
from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION, write_lesson

TEST = "from stall import total\n\ndef test_it():\n    assert total([1]) == 1\n"


def upload(name, content, attempt):
    data = content if isinstance(content, bytes) else content.encode()
    return Item(name, data, len(data), attempt, time=f"2027-02-0{attempt}T10:00:00")


@pytest.fixture
def case(tmp_path):
    settings = {"lesson.toml": 'title = "The stall"\nkind = "case"\n'}
    return load_lesson(write_lesson(tmp_path / "stall", settings))


@pytest.mark.parametrize(("first", "day"), [(SOLUTION, "01"), (HALF_FIXED, "03")])
def test_the_same_file_again_is_no_later(tmp_path, first, day):
    uploads = [upload("stall.py", first, 1), upload("stall.py", SOLUTION, 3)]
    (chosen,) = find_answer(load_lesson(write_lesson(tmp_path / "stall")), uploads).chosen
    assert chosen.time == f"2027-02-{day}T10:00:00"


@pytest.mark.parametrize("name", ["stall.ipynb", "stall.py"])
def test_the_same_notebook_again_is_no_later(tmp_path, name):
    uploads = [upload(name, notebook(SOLUTION), day) for day in (1, 3)]
    (chosen,) = find_answer(load_lesson(write_lesson(tmp_path / "stall")), uploads).chosen
    assert chosen.time == "2027-02-01T10:00:00"


def test_an_untouched_file_makes_the_work_no_later(tmp_path):
    files = {"starter/rates.py": "RATE = 2\n", "solution/rates.py": "RATE = 2\n"}
    lesson = load_lesson(write_lesson(tmp_path / "stall", files))
    uploads = [upload("stall.py", SOLUTION, 1), upload("rates.py", "RATE = 2\n", 3)]
    stated = as_the_lms_states(find_answer(lesson, uploads).chosen)
    assert stated["handed_in"] == "2027-02-01T10:00:00"


@pytest.mark.parametrize("draft", ["# Write a test.\n", "def test_it():\n    assert total\n"])
def test_tests_may_follow_the_zip(case, draft):
    archive = zipped({"stall.py": SOLUTION, "my_tests/test_report.py": draft})
    answer = find_answer(case, [upload("stall.zip", archive, 1), upload("test_report.py", TEST, 2)])
    tests = [data.decode() for name, data in answer.files.items() if "my_tests/test_" in name]
    assert sorted(tests) == sorted([TEST] if draft.startswith("#") else [TEST, draft])


@pytest.mark.parametrize("content", [TEST, CHECKS, "# Write a test.\n"])
@pytest.mark.parametrize("name", ["test_report.py", "test_mine.py"])
def test_a_later_upload_with_no_new_test_changes_nothing(case, name, content):
    archive = upload(
        "stall.zip", zipped({"stall.py": SOLUTION, "my_tests/test_report.py": TEST}), 1
    )
    alone, both = (find_answer(case, [archive, *more]) for more in ([], [upload(name, content, 2)]))
    assert both.files == alone.files
    assert as_the_lms_states(both.chosen)["handed_in"] == "2027-02-01T10:00:00"


@pytest.mark.parametrize(("code", "flags"), [(SOLUTION + TEST, 1), (SOLUTION, 0)])
def test_tests_that_were_not_run_are_flagged(case, code, flags):
    result = {"graded": True, "bugs": [{"reproduced": False}], "tests": []}
    assert len(lost_tests(case, [upload("stall.py", code, 1)], result)) == flags
