"""Blackboard, Brightspace, any roster and teams: from the download to the file to upload."""

import contextlib
import csv
import html
import io
import json
import re
import zipfile

import pytest

from grader.classroom import gradebook as gradebooks
from grader.classroom.answers import find_answer
from grader.classroom.gradebook import Gradebook
from grader.classroom.gradebooks.comments import with_feedback
from grader.classroom.handins import Intake
from grader.classroom.items import RefusedError
from grader.classroom.returns import FILES, Returns
from grader.classroom.times import is_day_first, read_time
from grader.core.errors import BugkataError
from grader.core.lessons.reader import load_lesson
from tests.support.archives import zipped
from tests.support.lessons import write_lesson, write_tree

BLACKBOARD = (
    '"Last Name","First Name","Username","Student ID",'
    '"Lab 3 [Total Pts: 30 Score] |27","Lab 4 [Total Pts: 5 Score] |28"\n'
    '"Wu","Al","al_wu","001","{}","4.00"\n'
    '"Wu","Bo","bo_wu","002","Needs Grading",""\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Lab 3 Points Grade <Numeric MaxPoints:30 Weight:10>,Lab 4 Points Grade,End-of-Line Indicator\n"
    "#001,#zdoe,Doe,Zoé,{},4,#\n#002,#lee1,Lee,Kim,,,#\n#,#lee2,Lee,Kim,,,#\n"
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    'Participant 7,Al Wu,al@u.edu,Submitted,,10,"{}",-,{}\n'
    "Participant 8,Bo Wu,bo@u.edu,No submission,,10,-,-,\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (9)\nPoints Possible,,,,,10\n"
    "Al Wu,1,2,al,A,\nBo Ng,2,s2,bo,A,\nCy Li,3,s3,cy,A,\nDi Oh,4,s4,di,A,\n"
)
DUE = "2027-02-08T23:59:00"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return load_lesson(write_lesson(tmp_path_factory.mktemp("stall")))


@pytest.fixture(params=["zip", "folder"])
def collect(request, lesson, tmp_path):
    def take_in(files, known_ids=()):
        is_zip = request.param == "zip"
        folder = write_tree(tmp_path / "class", {"all.zip": zipped(files)} if is_zip else files)
        take_in.intake = Intake(lesson, contextlib.ExitStack(), known_ids)
        return take_in.intake.collect([folder / "all.zip" if is_zip else folder])

    return take_in


@pytest.fixture
def book(tmp_path):
    def read(data, column="Lab 3", teams=None, **options):
        write_tree(tmp_path, {"export.csv": data, "teams.csv": teams})
        teams = teams and tmp_path / "teams.csv"
        return Gradebook(tmp_path / "export.csv", column, teams=teams, **options)

    return read


def sent(system, student, id=""):
    who = {"system": system, "student": student, "student_id": id, "submission": student}
    return who | {"score": 0.5, "graded": True, "late": None, "handed_in": None}


def graded(lesson, handin):
    answer = find_answer(lesson, handin.items)
    return handin.student_id, answer.files["stall.py"].decode(), answer.chosen[0].time


@pytest.mark.parametrize(
    "text",
    [
        "Monday, 8 February 2027, 11:59 PM",
        "Monday, February 8, 2027, 11:59\u202fpm",
        "lundi 8 février 2027, 23:59",
        "lun. 8 févr. 2027 à 23 h 59",
        "segunda-feira, 8 de fevereiro de 2027, 23:59",
        "Montag, 8. Februar 2027, 23:59",
        "Feb 8, 2027 1159 PM",
        "08-Feb-27 23:59",
        "46426,999305556",
        "2027-02-08 23:59:00.000",
        "2027/2/8 11:59:00 p.m.",
    ],
)
def test_a_time_reads_the_same_in_any_form(text):
    assert read_time(text) == (DUE, "")


@pytest.mark.parametrize(
    ("text", "time", "doubt"),
    [
        ("2027-02-08T23:59Z", DUE + "+00:00", ""),
        ("2027-02-08 23:59:00 -0500", DUE + "-05:00", ""),
        ("Feb 8, 2027 1205 AM", "2027-02-08T00:05:00", ""),
        ("Feb 8, 2027 105 PM", "2027-02-08T13:05:00", ""),
        ("2/2/27 12:05 PM", "2027-02-02T12:05:00", ""),
        ("13.02.2027 9:05", "2027-02-13T09:05:00", ""),
        ("-", "", ""),
        ("8/2/2027 23:59", "", "day or the month"),
        ("2027-02-08", "", "no time of day"),
        ("2027-02-30 10:00", "", "cannot be read"),
        ("8 jui 2027 10:00", "", "cannot be read"),
        ("2027-02-08 23:59 CST", "", "cannot be read"),
        ("46426.999", "", "cannot be read"),
    ],
)
def test_a_time_is_never_guessed(text, time, doubt):
    read = read_time(text)
    assert read.time == time and doubt in read.doubt and bool(doubt) == bool(read.doubt)


def test_a_column_may_show_its_order_of_day_and_month():
    columns = [
        ["13/2/27 1:00"],
        ["2/13/27 1:00", "-"],
        ["13/2/27 1:00", "2/13/27 1:00"],
        ["1/2/27"],
    ]
    assert list(map(is_day_first, columns)) == [True, False, None, None]


def test_moodle_states_the_time_and_who_a_student_is_across_assignments(book):
    result, unclear = sent("moodle", "Al Wu", "7"), sent("moodle", "Al Wu", "7")
    book(MOODLE.format("Monday, 8 February 2027, 11:59 PM", ""), None).enter(result)
    assert (result["handed_in"], result["other_ids"]) == (DUE, ["al@u.edu"])
    book(MOODLE.format("2/8/27 23:59", "").replace("Last modified", "Změněno"), None).enter(unclear)
    assert unclear["handed_in"] is None and "day or the month" in unclear["time_doubt"]


def attempt(username, day, name="_stall.py"):
    return f"Lab_3_1_{username}_attempt_2027-02-{day:02}-23-59-00{name}"


def test_blackboards_download(collect, lesson):
    files = {
        attempt("al_wu", 7, "_old.zip"): zipped({"stall.py": "first"}),
        attempt("al_wu", 8, "_new.zip"): zipped({"a/stall.py": "last"}),
        attempt("al_wu", 8, ".txt"): "Name: Al Wu (al_wu)\r\nAssignment: Lab_3_1\r\n",
        attempt("bo_wu", 8): "bo",
    }
    handins = collect(files)
    assert [graded(lesson, each) for each in handins] == [
        ("al_wu", "last", DUE),
        ("bo_wu", "bo", DUE),
    ]


@pytest.mark.parametrize(
    ("receipt", "known"), [({attempt("al_wu", 8, ".txt"): "Nom : Al (al_wu)"}, ()), ({}, {"al_wu"})]
)
def test_a_lone_username_is_read_from_the_receipt_or_the_gradebook(collect, receipt, known):
    (handin,) = collect({attempt("al_wu", 8): "x", **receipt}, known)
    assert handin.student_id == "al_wu"


def test_brightspaces_download(collect, lesson):
    files = {
        "index.html": "",
        "11-9 - Al Wu - Feb 8, 2027 1159 PM/stall.py": "last",
        "11-9 - Al Wu - Feb 8, 2027 951 PM/stall (1).py": "first",
        "12-9 - Al Wu - 8 févr. 2027 2359 - stall.py": "namesake",
        "13-9 - Bo - Feb 8, 2027 1159 PM/stall.py": "one",
        "13-9 - Bo - 9 únor 2027 1000/stall.py": "other",
    }
    *clear, unordered = collect(files)
    assert [graded(lesson, each) for each in clear] == [
        ("11", "last", DUE),
        ("12", "namesake", DUE),
    ]
    assert collect.intake.warnings == []
    with pytest.raises(RefusedError, match="ambiguous"):
        graded(lesson, unordered)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_blackboards_gradebook(book, separator, encoding):
    def saved(text):
        return text.replace(",", separator).encode(encoding)

    gradebook = book(saved(BLACKBOARD.format("")))
    gradebook.enter(sent("blackboard", "Al", "AL_WU"))
    assert gradebook.files() == {
        "gradebook.csv": saved(BLACKBOARD.format("15")),
        gradebook.upload()[0]: saved(
            '"Last Name","First Name","Username","Student ID","Lab 3 [Total Pts: 30 Score] |27"\n'
            '"Wu","Al","al_wu","001","15"\n'
        ),
    }
    assert gradebook.files().keys() <= set(gradebooks.FILES)


def test_blackboard_takes_feedback_beside_a_single_column(book):
    export = BLACKBOARD.format("").replace("Lab 4 [Total Pts: 5 Score] |28", "Feedback to Learner")
    gradebook = book(export)
    gradebook.enter(sent("blackboard", "Al", "al_wu"))[0].comment = "Well done"
    assert b"Well done" in gradebook.files()["blackboard-upload.csv"]


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Zoe Doe", "001"),
        ("Doe, Zoé", "001"),
        ("lee2 Kim Lee", "lee2"),
        ("Kim Lee", ""),
        ("Zoe", ""),
    ],
)
def test_in_brightspace_only_a_whole_name_that_nobody_shares_is_a_match(book, name, id):
    students = book(BRIGHTSPACE.format("")).enter(sent("brightspace", name, "002"))
    assert "".join(each.id for each in students) == id


def test_brightspaces_gradebook(book):
    gradebook = book(BRIGHTSPACE.format(""))
    gradebook.enter(sent("", "1"))
    assert gradebook.filled().decode() == BRIGHTSPACE.format("15")
    assert gradebook.files()["brightspace-upload.csv"].endswith(b"Indicator\n#001,#zdoe,15,#\n")


def test_a_brightspace_export_without_names_says_so(book):
    gradebook = book("Username,Lab 3 Points Grade <Numeric MaxPoints:3>\n#kim,\n")
    assert gradebook.enter(sent("brightspace", "Kim Lee", "1")) == []
    assert "lacks Last Name" in list(gradebook.loose_ends())[-1]


ROSTER = "Term 1\r\nName;No;Sent{}\r\nAl Wu;007;13/2/27 1:00{}\r\n\r\nBo Ng;8;8/2/27 23:59{}\r\n"


@pytest.mark.parametrize(
    ("result", "mark"),
    [
        (sent("", "8"), "1,5"),
        (sent("blackboard", "8", "8"), "1,5"),
        (sent("canvas", "ngbo", "8"), "1,5"),
        (sent("brightspace", "Bo Ng", "7"), "1,5"),
        (sent("moodle", "Cy Li", "8"), ""),
        (sent("canvas", "licy", "8"), ""),
    ],
)
def test_any_roster_gains_its_column(book, result, mark):
    gradebook = book(ROSTER.format("", "", ""), id_column="no", points=3, time_column="Sent")
    gradebook.enter(result)
    assert gradebook.files() == {"gradebook.csv": ROSTER.format(";Lab 3", ";", f";{mark}").encode()}
    assert result["handed_in"] == (DUE if mark else None)


@pytest.mark.parametrize("id", ["12 345", '"12,345"', "12345.0", "'12345", '="012345"'])
def test_an_id_reads_the_same_however_it_was_saved(book, id):
    assert book(f"No,Name\n{id},Al\n", id_column="No", points=1).enter(sent("", "12345"))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Name,No\nAl,1\n", {}, "--id-column"),
        ("Name;No\nAl;1\n", {"id_column": "id"}, "--id-column one of: Name; No"),
        ("Name,No\nAl,1\n", {"id_column": "No"}, "--points"),
        ("Name,No\nAl,1\n", {"id_column": "No", "column": None}, "--column"),
        ("Name,No\nAl,1\n", {"id_column": "No", "column": "Name"}, "no single column"),
        ("Name,No\nAl,1.23457E+11\n", {"id_column": "No"}, "rounded"),
        ("Prénom,No\nAl,1\n".encode("cp1252"), {"id_column": "No", "column": "分"}, "UTF-8"),
        (CANVAS, {"time_column": "When"}, "--time-column"),
        (BLACKBOARD.replace("30 Score", "30 Percentage"), {}, "--points"),
        (BLACKBOARD.replace("30 Score", "up to 30 Score"), {}, "--points"),
        (BRIGHTSPACE, {"column": "Last Name"}, "one of: Lab 3 Points"),
        (CANVAS, {"teams": "a,b,c\n1,2,3\n"}, "no column of teams"),
        (CANVAS, {"teams": "id,team\nzed,Red\n"}, "no student"),
        (CANVAS, {"teams": "id,team\nal,Red\nal,Blue\n"}, "two teams"),
    ],
)
def test_bad_input_gets_its_remedy(book, text, options, cause):
    with pytest.raises(BugkataError, match=cause):
        book(text, **options)


@pytest.mark.parametrize(
    "teams",
    [
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "Al Wu,1,2,al,A,Red 1,3,\nBo Ng,2,s2,bo,A,Red 1,3,\nCy Li,3,s3,cy,A,,,\n",
        "Team;Login\nRed 1;al\nred 1;BO\nBlue;di\n".encode("utf-16"),
        "al,Red 1\nbo,Red 1\n",
    ],
)
@pytest.mark.parametrize(
    "result", [sent("canvas", "red1", "2"), sent("", "Red 1"), sent("", "al")], ids=range(3)
)
def test_a_team_shares_its_mark(book, teams, result):
    gradebook, result = book(CANVAS, teams=teams), dict(result)
    gradebook.enter(result), gradebook.enter(sent("", "cy") | {"score": 1})
    assert [each.score for each in gradebook.students] == [0.5, 0.5, 1, None]
    assert (result["student"], result["members"][1]["other_ids"]) == ("Red 1", ["s2", "bo"])
    assert len(gradebook.loose_ends()) == 4


@pytest.mark.parametrize("labels", [["al", "bo"], ["3"]])
def test_a_team_in_doubt_gets_no_mark(book, labels):
    gradebook = book(CANVAS, teams="id,team\nal,3\nbo,3\nzed,3\n")
    for label in labels:
        gradebook.enter(sent("", label))
    assert {each.score for each in gradebook.students} == {None}
    assert list(gradebook.loose_ends().values())[-1] == ["zed (3)"]


FEEDBACK = '=1+1, -2; @x\n    if a <=-b: "<script>" & 李 [bugkata]'


def test_feedback_stays_text_after_the_instructors_comment(book):
    gradebook = book(MOODLE.format("-", '"See me, ""Al"" "').encode("cp1252"), None)
    gradebook.students[0].comment = FEEDBACK
    assert gradebook.filled() == gradebook.filled()
    _, al, bo = csv.reader(io.StringIO(gradebook.filled().decode("ascii")))
    assert al[-1].startswith('See me, "Al" <p>') and bo[-1] == ""
    assert "<script" not in al[-1] and not re.search(r"[,;]\s*[=+@-]", al[-1])
    assert FEEDBACK in html.unescape(al[-1].replace("<br>", "\n")).replace("\xa0", " ")


def test_a_regrade_replaces_only_feedback_that_nobody_edited():
    first = with_feedback("Before", "old <text>") + "After"
    for cell in (first, re.sub(r"<[^>]*>", "", first)):
        assert with_feedback(cell, "new") == with_feedback("BeforeAfter", "new")
    edited = first.replace("old", "old, but good")
    assert with_feedback(edited, "new").startswith(edited)


def returned(tmp_path, handins, **result):
    with contextlib.ExitStack() as stack:
        returns = Returns(tmp_path, stack)
        for handin in handins:
            returns.add(result, handin, b"<p>page", "coding: x\n'''\0é")
        ((name, advice),) = returns.finish().items()
    assert name in FILES and not list(tmp_path.glob("*.part"))
    with zipfile.ZipFile(tmp_path / name) as archive:
        return {each: archive.read(each) for each in archive.namelist()}, advice


def test_canvas_gets_files_that_open_under_the_uploads_names(collect, tmp_path):
    names = ["al_LATE_1_6_stall-1.py", "bo_2_7_a.zip", "cy_3_8_a.ipynb"]
    others = ["al_LATE_1_5_stall.py", "bo_2_9_a.pdf", "di_4_10_a.pdf", "ed_5_text.html"]
    files, advice = returned(tmp_path, collect(dict.fromkeys(names + others, "")))
    code, archive, notebook = (files.pop(name) for name in names)
    exec(code)
    assert zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html") == b"<p>page"
    assert "é" in json.loads(notebook)["cells"][0]["source"][1]
    assert not files and advice.endswith(": 2.")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["A_b_7_assignsubmission_file/a.py"], "A b_7_assignsubmission_file_feedback.html"),
        (
            ["1-2 - Al - Feb 8, 2027 951 PM/a.py", "1-2 - Al - Feb 8, 2027 1159 PM - a.py"],
            "1-2 - Al - Feb 8, 2027 1159 PM/feedback.html",
        ),
    ],
)
def test_moodle_and_brightspace_get_the_page(collect, tmp_path, names, expected):
    assert returned(tmp_path, collect(dict.fromkeys(names, "")))[0] == {expected: b"<p>page"}


def test_no_feedback_goes_to_an_id_in_doubt_or_outlives_a_stop(collect, tmp_path):
    (handin,) = collect({"Al_7_assignsubmission_file/a.py": ""})
    with contextlib.ExitStack() as stack:
        returns = Returns(tmp_path, stack)
        returns.add({"in_gradebook": False}, handin, b"", "")
        assert returns.finish() == {}
        returns.add({}, handin, b"", "")
    assert not list(tmp_path.glob("moodle*"))
