import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.gradebook import Gradebook
from grader.classroom.results import as_spreadsheet_text
from grader.core.errors import BugkataError

CANVAS = (
    "Student,ID,SIS Login ID,Section,Lab 3 (77),Lab 30 (78)\r\n"
    ",,,,Manual Posting,\r\n"
    "    Points Possible,,,,10.00,5.00\r\n"
    '"Doe, Zoé",1,zdoe,"A ""x""\r\nB",{},4.50\r\n'
    '"Doe, Zoé",2,zd2,A,EX,\r\n'
    "=Ng,3,ng,A,7.00,\r\n"
)
MOODLE = (
    '"Identifiant";"Nom complet";"Statut";"Note";"Note maximale";"Dernière modification (note)"\n'
    '"Participant1";"Zoé";"Remis - 2 jours en retard";"{}";"20,00";"-"\n'
    '"Participant2";"Ng";"Remis";"";"20,00";"-"'
)


def result(id, score=2 / 3, system="canvas", graded=True):
    name = {"canvas": "ng" if id == "3" else "doezoe", "moodle": "Zoé"}.get(system, id)
    who = {"student_id": id if system else "", "student": name, "submission": f"{id}.py"}
    return {**who, "system": system, "score": score, "graded": graded, "late": None}


@pytest.fixture
def book(tmp_path):
    def read(data, column="Lab 3", points=None):
        (tmp_path / "export.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return Gradebook(tmp_path / "export.csv", column, points)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", ["", "sep=,\r\n", "Term 1,,,,,\r\n\r\n"])
def test_only_the_graded_cells_change(book, encoding, above):
    gradebook = book((above + CANVAS.format("")).encode(encoding))
    for each in (result("1"), result("2"), result("3", 0, graded=False), result("9")):
        gradebook.enter(each)
    assert gradebook.filled() == (above + CANVAS.format("6.67")).encode(encoding)
    assert list(gradebook.loose_ends().values()) == [[], ["9.py"], [], ["Doe, Zoé (2)"]]


@pytest.mark.parametrize(("score", "cell"), [(2 / 3, "13,33"), (1.0, "20"), (0.0, "0")])
def test_a_translated_moodle_worksheet(book, score, cell):
    gradebook = book(MOODLE.format(""), "note")
    first = result("1", score, "moodle")
    gradebook.enter(first)
    gradebook.enter(result("2", system="canvas"))
    assert gradebook.filled().decode() == MOODLE.format(cell)
    assert (first["student"], first["late"]) == ("Zoé", True)
    assert gradebook.loose_ends()["Students with no submission"] == ["Ng (2)"]


def test_a_decimal_comma_among_commas_is_quoted(book):
    gradebook = book('Student,ID,Section,Lab 3 (7)\nPoints Possible,,,"10,00"\nAl,1,A,\n')
    gradebook.enter(result("1", 0.25))
    assert gradebook.filled().endswith(b'Al,1,A,"2,5"\n')


def test_an_id_that_a_spreadsheet_saved_as_a_number_still_matches(book):
    export = "Student,ID,Section,Lab 3 (7)\nPoints Possible,,,10\nAl,12.0,A,{}\n"
    gradebook = book(export.format(""))
    gradebook.enter(result("12", 0.5))
    assert gradebook.filled().decode() == export.format("5")


def test_plain_files_match_by_id_or_login_but_never_twice(book):
    gradebook = book(CANVAS.format(""), points=3)
    for label in ("ZDoe", "ng", "3", "Doe, Zoé"):
        gradebook.enter(result(label, system=""))
    assert gradebook.filled().decode() == CANVAS.format("2")
    assert list(gradebook.loose_ends().values())[1:3] == [["Doe, Zoé.py"], ["=Ng (3)"]]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, "Lab", r"one of: .*Lab 3 \(77\)"),
        (CANVAS.replace("Lab 30", "Lab 3"), "Lab 3", r"one of: Lab 3 \(77\); Lab 3 \(78\)"),
        (CANVAS, "ID", "no single column"),
        (CANVAS.replace("10.00", ""), "Lab 3", "--points"),
        (CANVAS.replace("10.00", "1.000"), "Lab 3", "--points"),
        (CANVAS.replace(",3,ng", ",1,ng"), "Lab 3", "id 1 twice"),
        ("name,mark\nAl,1\n", "mark", "neither"),
        ("", "Lab 3", "neither"),
        (b"PK\x03\x04\xff\x00", "Lab 3", "Save it as CSV"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_says_why(book, text, column, cause):
    with pytest.raises(BugkataError, match=cause):
        book(text, column)


@pytest.mark.parametrize(
    ("text", "safe"),
    [("=1+1", "'=1+1"), ("\t@x", "' @x"), ("a;-2", "a;'-2"), ("Anne-Marie", "Anne-Marie")],
)
def test_text_stays_text_in_a_spreadsheet(text, safe):
    assert as_spreadsheet_text(text) == safe


IDS = "Student,ID,SIS User ID,Section,Lab 3 (9)\nPoints Possible,,,,10\n"


def marks_after(gradebook, *results):
    for each in results:
        gradebook.enter(each)
    return [student.score for student in gradebook.students]


@pytest.mark.parametrize(
    ("rows", "label", "marks"),
    [
        ("Ann,1002,5001,A,\nBob,1003,1002,A,", "1002", [None, None]),
        ("Ann,1,77,A,\nBob,2,77,A,", "77", [None, None]),
        ("Ann,1,731,A,\nBob,2,732,A,", "00731", [1, None]),
        ("Ann,1,00731,A,\nBob,2,732.0,A,", "732", [None, 1]),
        ("Ann,1,731,A,\nBob,731,5,A,", "00731", [None, None]),
        ("Ann,1,00731,A,\nBob,731,5,A,", "00731", [1, None]),
        ("Ann,7,7,A,\nBob,2,5,A,", "7", [1, None]),
    ],
)
def test_a_file_named_by_id_marks_a_student_only_if_one_fits(book, rows, label, marks):
    gradebook = book(IDS + rows)
    assert marks_after(gradebook, result(label, 1, system="")) == marks
    is_listed = "Left blank, as the name fits several students" in gradebook.loose_ends()
    assert is_listed == (not any(marks))


@given(st.permutations([("1", 0.25), ("2", 0.5), ("2", 0.75), ("77", 1), ("3", 0)]))
def test_the_order_of_submissions_changes_no_mark(tmp_path_factory, submissions):
    path = tmp_path_factory.mktemp("book") / "export.csv"
    path.write_text(IDS + "Al,1,5,A,\nBo,2,6,A,\nCy,3,77,A,\nDi,4,77,A,\n")
    results = [result(label, score, system="") for label, score in submissions]
    assert marks_after(Gradebook(path, "Lab 3"), *results) == [0.25, None, None, None]


TEAMS = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    "Participant 12,Bo Red,Submitted,Team Blue,,10\n"
    "Participant 13,Ana Red,Submitted,Team Red,,10\n"
    "Participant 14,Cy Ng,Submitted,Team Red,,10\n"
    "Participant 15,Di Wu,Submitted,Default group,,10\n"
)


def sent_by(name, id, score=1, system="moodle"):
    return {**result(id, score, system), "student": name}


@pytest.mark.parametrize(
    ("name", "id", "marks"),
    [
        ("Team Red", "12", [None, 1, 1, None]),
        ("Default group", "", [None, None, None, 1]),
        ("Team Red-Ana Red", "13", [None, 1, None, None]),
        ("Team Green", "12", [None] * 4),
    ],
)
def test_a_teams_folder_marks_its_members_and_not_whoever_has_its_id(book, name, id, marks):
    assert marks_after(book(TEAMS, None), sent_by(name, id)) == marks


@pytest.mark.parametrize(
    ("teams", "name", "marks"),
    [
        (("13", "12"), "13", [1, None]),
        (("C++", "C#"), "C#", [None, 1]),
        (("A/B", "AB"), "AB", [None, None]),
    ],
)
def test_teams_with_names_alike_never_swap_marks(book, teams, name, marks):
    rows = "".join(
        f"Participant {12 + n},Al,Submitted,{team},,10\n" for n, team in enumerate(teams)
    )
    gradebook = book(TEAMS.splitlines(keepends=True)[0] + rows, None)
    assert marks_after(gradebook, sent_by(name, "13")) == marks


@pytest.mark.parametrize("name", ["Team Red", "7"])
def test_teams_in_a_column_that_we_cannot_name_mark_nobody(book, name):
    gradebook = book(TEAMS.replace("Group,", "Skupina,"), None)
    assert marks_after(gradebook, sent_by(name, "12")) == [None] * 4
    assert list(gradebook.loose_ends().values())[-1] == ["12.py: Bo Red (12)"]


def test_a_name_that_differs_from_the_gradebooks_is_flagged(book):
    gradebook = book(IDS + '"Doe, Zoé",1,5,A,\nBo,2,6,A,')
    sent = [sent_by("doezoe", "1", system="canvas"), sent_by("lab", "2", system="canvas")]
    assert marks_after(gradebook, *sent) == [1, 1]
    assert list(gradebook.loose_ends().values())[-1] == ["2.py: Bo (2)"]


def test_blind_marking_names_students_by_identifier(book):
    gradebook = book("Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,10\n", None)
    sent = sent_by("Participant", "7")
    assert marks_after(gradebook, sent) == [1]
    assert (sent["student"], sent["late"]) == ("Participant 7", False)


def test_lateness_in_a_language_that_we_cannot_read_is_unknown(book):
    worksheet = "ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Zoe;1 Tag zu spät;;10,00\n"
    sent = sent_by("Zoe", "7")
    assert marks_after(book(worksheet, "Bewertung"), sent) == [1] and sent["late"] is None


def test_canvas_gets_a_file_that_can_undo_no_other_mark(book):
    gradebook = book(CANVAS.format(""))
    marks_after(gradebook, result("1", 1), result("2", 1), result("3", 0, graded=False))
    assert gradebook.only_the_marks().decode() == (
        "Student,ID,SIS Login ID,Section,Lab 3 (77)\r\n"
        "    Points Possible,,,,10.00\r\n"
        '"Doe, Zoé",1,zdoe,"A ""x""\r\nB",10\r\n'
    )


@pytest.mark.parametrize("points", [float("nan"), float("inf"), 0])
def test_points_must_be_a_number_above_zero(book, points):
    with pytest.raises(BugkataError, match="--points cannot be"):
        book(CANVAS, points=points)


def test_a_name_is_not_confirmed_by_being_part_of_another(book):
    moodle, canvas = book(MOODLE.format(""), "note"), book(CANVAS.format(""))
    moodle.enter(result("2", system="moodle") | {"student": "Angry birds"})
    assert moodle.filled().decode() == MOODLE.format("")
    canvas.enter(result("1") | {"student": "smithzoey"})
    assert canvas.loose_ends()["Marked by id, though the name differs: check these"]
