"""assignment.toml, late penalties and overrides."""

from datetime import datetime

import pytest

from grader.classroom.by_student import ByStudent
from grader.classroom.changes import change_from, is_untouched
from grader.classroom.gradescope_metadata import read_metadata
from grader.classroom.lateness import take_penalty
from grader.classroom.overrides import Override, read_overrides
from grader.classroom.wording import percent
from grader.core.bugs.locations import Span
from grader.core.errors import BugkataError
from grader.core.lessons.assignment import load_assignment
from tests.classroom.lab import write_lab

DUE = "2027-02-08T23:59:00-05:00"


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("due = 2027-02-08", "due = 2027-02-08T23:59:00-05:00"),
        ("due = 2027-02-08T23:59:00", "due cannot be"),
        ("late_per_day = 0.1", "needs a deadline"),
        (f"due = {DUE}\nlate_per_day = 10", "late_per_day = 0.1"),
        ("deadline = 1", "deadline is unknown"),
        (f"due = {DUE}\nrelease = 2028-01-01T00:00:00Z", "after the deadline"),
        ("[weights]\nreading = 1", "Name one of: stall, tax, greet"),
        ("[weights]\nstall = nan", "weights cannot be"),
        ("[weights]\nstall = 0\ntax = 0\ngreet = 0", "add up to 0"),
        ("[bug_weights.stall]\n3 = 1", "stall has no bug 3"),
        ("[bug_weights.tax]\n1 = 0", "add up to 0"),
        (f"due = {DUE}\n[extensions]\njane.doe = {DUE}", '"jane.doe" ='),
        (f"due = {DUE}\n[extensions]\nal = 2026-02-08T23:59:00Z", "ends before the deadline"),
    ],
)
def test_a_setting_that_would_be_ignored_is_an_error(tmp_path, terms, message):
    with pytest.raises(BugkataError) as raised:
        load_assignment(write_lab(tmp_path / "lab", terms))
    assert message in str(raised.value) and "assignment.toml" in str(raised.value)


@pytest.mark.parametrize(
    ("time", "lms_says_late", "days", "score", "is_flagged"),
    [
        ("2027-02-08T23:59:00", None, 0, 0.5, False),
        ("2027-02-08T23:59:20", None, 1, 0.45, True),
        ("2027-02-09T23:59:00", True, 1, 0.45, False),
        ("2027-02-10T00:00:00", None, 2, 0.4, False),
        ("2027-02-09T04:00:00+00:00", None, 0, 0.5, False),
        ("2027-02-09T04:00:00", False, 1, 0.45, True),
        ("2027-06-01T00:00:00", None, 113, 0, False),
        (None, True, None, 0.5, True),
        (None, None, None, 0.5, False),
    ],
)
def test_each_day_begun_costs_its_share(time, lms_says_late, days, score, is_flagged):
    result = {"handed_in": time, "late": lms_says_late, "score": 0.5, "flags": []}
    take_penalty(result, datetime.fromisoformat(DUE), 0.1, is_extended=False)
    found = result.get("days_late"), result["score"], bool(result["flags"])
    assert found == (days, score, is_flagged)


def test_gradescope_states_the_time_and_may_extend_the_deadline(tmp_path):
    path, due = tmp_path / "metadata.json", datetime.fromisoformat(DUE)
    assert read_metadata(path).time is None
    path.write_text(
        '{"created_at": "2027-02-09T10:00:00.5-08:00", "assignment": {"due_date": "x"}, "users":'
        ' [{"email": "Al@x.example", "assignment": {"due_date": "2027-02-10T00:00:00-05:00"}}]}'
    )
    stated, later = read_metadata(path), due.replace(day=20)
    assert (stated.time.hour, stated.deadline(due, {}).day) == (10, 10)
    assert stated.deadline(due, {"al@x.example": later}) == later


@pytest.mark.parametrize(
    "data",
    [
        b'student,percent,comment\n007,"87,5%","Tr\xc3\xa8s bien, ""A"""\nbo,,Hm\ncy,,\n',
        b'sep=;\r\nComment;Student;Percent\r\n"Tr\xe8s bien, ""A""";007;87,5\r\nHm;bo;\r\n;;\r\n',
        'student\tpercent\tcomment\n007\t87.5\tTrès bien, "A"\nbo\t\tHm'.encode("utf-16"),
    ],
)
def test_overrides_read_the_same_however_they_were_saved(tmp_path, data):
    (tmp_path / "o.csv").write_bytes(data)
    assert read_overrides(tmp_path / "o.csv") == {
        "007": Override(0.875, 'Très bien, "A"'),
        "bo": Override(None, "Hm"),
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("al,0.85,", "row 2 has '0.85'"),
        ("al,120,", "from 0 to 100"),
        ("al,8/10,", "from 0 to 100"),
        ("al,87,5,well done", "does not fit the columns"),
        ('al,87,"well\nbo,5,', "does not fit the columns"),
        (",50,", "names no student"),
        ("al,50,\nal,60,", "row 3 names al again"),
    ],
)
def test_a_doubtful_override_is_refused(tmp_path, rows, message):
    (tmp_path / "o.csv").write_text(f"student,percent,comment\n{rows}\n")
    with pytest.raises(BugkataError, match=message):
        read_overrides(tmp_path / "o.csv")


def test_an_entry_is_for_one_student_under_any_of_their_ids():
    entries = ByStudent({"42": "a", "Bo": "b", "typo": "c"}, "o.csv")
    assert (entries.of(["#0042"]), entries.of(["9", "bo"]), entries.unused) == ("a", "b", ["typo"])
    with pytest.raises(BugkataError, match="one student twice"):
        entries.of(["42", "bo"])
    with pytest.raises(BugkataError, match="42 fits several students: Al; Cy"):
        entries.require_one_each([("Al", ["42"]), ("Cy", ["7", "042"])])


def test_rounding_makes_neither_full_marks_nor_zero():
    scores = (0, 0.001, 0.125, 0.285, 0.997, 1)
    assert list(map(percent, scores)) == ["0%", "1%", "13%", "29%", "99%", "100%"]


@pytest.mark.parametrize(
    ("answer", "is_so"),
    [
        ("new a b c d e", True),
        ("a b c #new d E", True),
        ("a b C d e", False),
        ("a b c new d e", False),
    ],
)
def test_a_bug_is_untouched_unless_its_lines_or_their_gaps_change(answer, is_so):
    before, after = ({"f.py": text.replace(" ", "\n").encode()} for text in ("a b c d e", answer))
    assert is_untouched(change_from(before, after), [Span("f.py", 3, 3)]) == is_so
