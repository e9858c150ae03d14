"""The term view, over results that are written here and not graded."""

import csv
import json
import re

import pytest

from grader.classroom.term.overview import Overview
from grader.classroom.term.weeks import read_weeks

BUGS = [
    {"number": 1, "title": "a slip", "pattern": "misspelled-name", "weight": 1},
    {"number": 2, "title": "the dearest is chosen", "pattern": None, "weight": 1},
]


def result(name, score=1.0, id="", system="canvas", fixed=(True, True), **fields):
    bugs = [{"number": n, "fixed": each} for n, each in enumerate(fixed, 1)]
    whose = {"student": name, "student_id": id or name.lower(), "system": system}
    return {**whose, "lesson": "stall", "graded": True, "score": score, "bugs": bugs, **fields}


def absent(name, **fields):
    return {"id": name.lower(), "name": name, "excused": False, "score": None, **fields}


@pytest.fixture
def week(tmp_path):
    """Writes the next week's folder."""

    def write(results, without=(), due=None, has_roster=True):
        folder = tmp_path / f"week-{len(write.folders) + 1}"
        lessons = [{"id": "stall", "title": "The stall", "weight": 1, "bugs": BUGS}]
        about = {"id": folder.name, "title": folder.name, "due": due, "lessons": lessons}
        document = {"format": 1, "results": results, "without_submission": without, "about": about}
        folder.mkdir()
        (folder / "results.json").write_text(json.dumps(document))
        if has_roster:
            (folder / "gradebook.csv").touch()
        write.folders.append(folder)
        return folder

    write.folders = []
    write.term = lambda: Overview(read_weeks(write.folders))
    return write


def marks(term):
    return [
        (row.name, row.match, [e.status if e.score is None else e.score for e in row.entries])
        for row in term.rows
    ]


def test_a_plunge_is_slipping_and_an_email_joins_its_login(week):
    for n, (system, login) in enumerate((("canvas", "hk"), ("moodle", "hk@x.example"), ("", "hk"))):
        hana = result("Hana", (0.5, 1, 0.25)[n], str(n), system, other_ids=[login])
        week([hana, *(result(f"Usual{k}", system=system) for k in range(3))])
    (row,) = (each for each in week.term().rows if each.name == "Hana")
    assert (row.trend.state, row.trend.change) == ("slipping", -50)


def test_slipping_allows_for_a_hard_week_and_counts_only_missing_work_as_zero(week):
    for n, usual in enumerate((0.9, 0.9, 0.5, 0.4)):
        results = [result(f"Usual{k}", usual) for k in range(7)]
        results += [result("Falls", (1, 1, 0.3, 0.1)[n]), result("Low", usual - 0.3)]
        results += [result("Back", (0.9, 0.9, 0, 0.4)[n]), result("Pdf", usual, graded=n < 2)]
        names = ("Gone", "Ill", "Oral")
        results += [result(name, usual) for name in names if n < 2]
        away = [absent("Gone"), absent("Ill", excused=True), absent("Oral", score=usual)]
        week(results, away if n >= 2 else [])
    rows = {row.name: row for row in week.term().rows}
    assert {name: row.trend.state for name, row in rows.items() if row.trend.state} == {
        "Falls": "slipping",
        "Gone": "slipping",
        "Low": "behind",
    }
    assert rows["Falls"].trend.reason == "Went from +10 to −25 points against the class."
    assert rows["Gone"].trend.reason == "Missed the last 2 hand-ins."
    assert [rows[name].mean for name in ("Gone", "Ill", "Pdf")] == [0.45, 0.9, 0.9]


def test_moodle_numbers_match_nobody_and_namesakes_stay_apart(week):
    def moodle(name, score, id, *others):
        return result(name, score, id, "moodle", other_ids=others)

    week([moodle("Ann Old", 0.1, "1", "a@x"), moodle("Bo", 0.2, "2"), moodle("Li Wei", 0.3, "3")])
    second = [moodle("Ann New", 0.4, "2", "A@x"), moodle("Bo", 0.5, "1")]
    week([*second, moodle("Li Wei", 0.6, "3"), moodle("Li Wei", 0.7, "4")])
    term = week.term()
    assert sorted(marks(term), key=str) == [
        ("Ann New", "id", [0.1, 0.4]),
        ("Bo", "name", [0.2, 0.5]),
        ("Li Wei", "namesake", ["not listed", 0.6]),
        ("Li Wei", "namesake", ["not listed", 0.7]),
        ("Li Wei", "namesake", [0.3, "not listed"]),
    ]
    assert re.search("1 student is matched .* by name.*several rows.*Li Wei", str(term.notes()))


def test_lasting_ids_join_across_spellings_and_part_namesakes(week):
    family = {"other_ids": ["family@x"]}
    week([result("doejane", 0.1, "7"), result("Li Wei", 0.2, "8", **family)], has_roster=False)
    jane = result("Doe, Jane", 0.3, "7", other_ids=["jdoe"])
    week([jane, result("Li Wei", 0.4, "9", **family), result("Li Na", 0.5, "10", **family)])
    week(
        [
            result("JDoe", 0.6, system="", student_id=""),
            result("010", 0.7, system="", student_id=""),
        ]
    )
    assert marks(week.term()) == [
        ("Doe, Jane", "id", [0.1, 0.3, 0.6]),
        ("Li Na", "id", ["not listed", 0.5, 0.7]),
        ("Li Wei", "id", [0.2, "not listed", "not listed"]),
        ("Li Wei", "id", ["not listed", 0.4, "not listed"]),
    ]


def test_repeats_overrides_and_teams(week):
    given, remark = {"score": 0.8, "comment": ""}, {"score": None, "comment": "See me"}
    members = [{"id": "d", "name": "D", "score": 0.5}, {"id": "e", "name": "E", "score": 0.6}]
    week(
        [
            *(result("A"), result("A", is_repeat=True)),
            *(result("B"), result("B", 0.8, is_repeat=True, override=given)),
            result("C", 0, graded=False, override=remark),
            result("Team", 0.5, members=members),
            *(result("F (1)", student_id=""), result("F", student_id="", is_repeat=True)),
        ]
    )
    unmarked = "not graded"
    expected = {"A": unmarked, "B": 0.8, "C": unmarked, "D": 0.5, "E": 0.6, "F": unmarked}
    assert {name: score for name, _, (score,) in marks(week.term())} == expected


def test_without_a_gradebook_only_the_same_class_can_be_missing(week):
    for names in ("ABC", "XYZ", "ABD"):
        week([result(name) for name in names], has_roster=False)
    found = {name: scores for name, _, scores in marks(week.term())}
    assert found["C"] == [1, "not listed", "missing"]
    assert found["D"] == ["not listed", "not listed", 1]
    assert found["X"] == ["not listed", 1, "not listed"]


def test_patterns_come_from_work_that_was_handed_in_and_loads(week):
    def track(name, **fields):
        return result(name, lessons={"stall": result("", fixed=(False, False), **fields)})

    week([result("A", fixed=(False, True)), result("B")])
    week([track("A"), track("B", missing=True), track("C", error={"kind": "SyntaxError"})])
    term = week.term()
    assert [(m.title, m.total.missed, m.total.met, m.is_recurring) for m in term.misses] == [
        ("a misspelled name", 2, 3, True),
        ("the dearest is chosen (The stall)", 1, 3, False),
    ]
    assert [tally.missed for _, tally in term.rows[0].misses] == [2, 1]


def test_the_command_orders_by_deadline_and_keeps_names_as_text(bugkata, week, tmp_path):
    name = "=<script>\x1b[2J\ud800"
    week([result("B")], [absent(name)], due="2027-02-08T23:59:00-05:00")
    week([result("B"), result(name, 0.5)], due="2027-02-01T23:59:00-05:00")
    said = bugkata("term", *week.folders, "--out", "view").stdout
    assert "Weeks: week-2, week-1" in said and "1 of 2 students" in said and "\x1b" not in said
    assert "=&lt;script&gt;" in (tmp_path / "view/term.html").read_text(encoding="utf-8")
    with (tmp_path / "view/term.csv").open(encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    assert (row["student"][:2], row["1. week-2"], row["2. week-1"]) == ("'=", "0.5", "missing")
    again = bugkata("term", *week.folders, week.folders[0], "view", "--out", "view", "--json").json
    assert len(again["weeks"]) == 2 and again["students"][0]["trend"] == "slipping"


def test_released_results_open(bugkata, tmp_path):
    results = [result("A", 0.5, fixed=(True, False)), result("B"), result("B")]
    document = {"format": 1, "results": results, "without_submission": [{"id": "c", "name": "C"}]}
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/results.json").write_text(json.dumps(document))
    term = bugkata("term", "lab", "--json").json
    statuses = [student["weeks"][0]["status"] for student in term["students"]]
    assert statuses == ["marked", "not graded", "missing"]
    assert (term["weeks"][0]["title"], term["patterns"][0]["title"]) == ("lab", "stall, bug 2")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (None, "holds no results.json"),
        *((text, "Grade that assignment again") for text in ('{"results": [', "[]", "{}")),
        (json.dumps({"results": [result("A", "1")]}), "score cannot be '1'"),
        ('{"format": 2}', "Upgrade"),
    ],
)
def test_bad_results_are_refused(bugkata, tmp_path, text, remedy):
    (tmp_path / "lab").mkdir()
    if text:
        (tmp_path / "lab/results.json").write_text(text)
    assert remedy in bugkata("term", "lab", status=2).stderr
    assert not (tmp_path / "term").exists()


def test_somebody_elses_file_is_not_replaced(bugkata, week, tmp_path):
    (tmp_path / "term.csv").write_text("mine")
    assert "did not make it" in bugkata("term", week([]), "--out", ".", status=2).stderr
