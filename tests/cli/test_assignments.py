"""A lab of three lessons, from the download to the marks, the feedback and the report."""

import csv
import json
import re
import shutil
import zipfile

import pytest

from grader import grade
from grader.classroom.autograder import main as run_autograder
from tests.classroom.lab import GREET_FIXED, GREET_STARTER, TAX_FIXED, TAX_STARTER, TERMS, write_lab
from tests.support.archives import zipped
from tests.support.lessons import HALF_FIXED, SOLUTION, STARTER, write_lesson, write_tree

PERFECT = {"stall/stall.py": SOLUTION, "tax/main.py": TAX_FIXED, "greet/main.py": GREET_FIXED}
WORK = {
    "101": PERFECT,
    "102": PERFECT,
    "103": {"stall.py": HALF_FIXED, "main.py": TAX_FIXED, "scan.pdf": "%PDF"},
    "104": {"stall.py": SOLUTION, "main.py": "pass"},
    "105": PERFECT,
}
ROSTER = """\
id,name,time
101,Ana,2027-02-10T08:00:00
102,Bo,2027-02-10T08:00:00
103,Cy,2027-02-08T08:00:00
104,Di,2027-02-08T08:00:00
105,Ed,
106,Flo,
"""


def words(page):
    return " ".join(
        re.sub(r"<style.*?</style>|<[^>]+>", " ", page.read_text("utf-8"), flags=re.S).split()
    )


def marks_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row["Lab"] for row in csv.DictReader(file)}


def test_a_track_is_one_assignment_and_overrides_survive_a_regrade(bugkata, tmp_path):
    lab, out = write_lab(tmp_path / "lab"), tmp_path / "out"
    for student, files in WORK.items():
        write_tree(tmp_path / "class" / student, files)
    write_tree(tmp_path, {"roster.csv": ROSTER})
    command = ["grade", lab, tmp_path / "class", "--out", out, "--points", "30", "--column", "Lab"]
    command += ["--gradebook", "roster.csv", "--id-column", "id", "--time-column", "time"]

    done = bugkata(*command, "--json")
    ana, bo, cy, di, ed = done.json["results"]
    assert [each["score"] for each in (ana, bo, cy, ed)] == [0.8, 1, (2 * 0.75 + 1) / 4, 1]
    assert (ana["earned"], ana["days_late"], bo["extended"], ed["days_late"]) == (1, 2, True, None)
    assert {id: each["score"] for id, each in cy["lessons"].items()} == {
        "stall": 0.75,
        "tax": 1,
        "greet": 0,
    }
    assert [flag["kind"] for flag in cy["flags"]] == ["unplaced-work"]
    assert not di["graded"] and "any of these lessons" in di["error"]["message"]
    assert "states no time, and which get no penalty: 1" in " ".join(done.stderr.split())
    expected = {"101": "24", "102": "30", "103": "18.75", "104": "", "105": "30", "106": ""}
    assert marks_in(out / "gradebook.csv") == expected
    assert "2 days begun after the deadline cost 20%" in words(out / "feedback/Ana-101.html")
    letter = words(out / "feedback/Cy-103.html")
    assert "The stall: 75% (1 of 2 bugs fixed; the bugs weigh 3, 1), weight 2" in letter
    assert "Bug 2 is not shown to be fixed. It shows in: test_cheapest." in letter
    assert "bugkata trace stall --check test_cheapest" in letter and "scores 0" not in letter

    rows = "101,95,<b>Ill</b>\n104,50%,\n106,10,Oral\n999,10,\n"
    with (out / "overrides-lab.csv").open("a") as file:
        file.write(rows)
    write_tree(lab, {"02-tax/checks/test_more.py": "def test_more():\n    assert True\n"})
    said = " ".join(bugkata(*command).stdout.split())
    assert marks_in(out / "gradebook.csv") == expected | {"101": "28.5", "104": "15", "106": "3"}
    assert "Ana (95% in place of 80%)" in said and "change nothing (1): 999" in said
    assert "Your instructor writes: &lt;b&gt;Ill" in words(out / "feedback/Ana-101.html")
    assert (out / "overrides-lab.csv").read_text("utf-8-sig").endswith(rows)
    assert json.loads((out / "results.json").read_bytes())["without_submission"][0]["score"] == 0.1


def test_one_students_folder_is_one_hand_in_for_a_program_too(tmp_path):
    (mark,) = grade(write_lab(tmp_path / "lab"), write_tree(tmp_path / "ana", PERFECT))
    assert (mark.student, mark.score, mark.passed, mark.flags) == ("ana", 1, True, [])


def test_gradescope_takes_a_track_and_its_deadline(bugkata, tmp_path):
    bugkata("gradescope", write_lab(tmp_path / "lab"), "--points", "40")
    shutil.unpack_archive(tmp_path / "lab-autograder.zip", tmp_path / "root/source")
    stated = {"created_at": "2027-02-09T06:00:00-08:00", "users": [{"sid": "101"}]}
    root = write_tree(
        tmp_path / "root",
        {
            "submission/lab.zip": zipped(PERFECT | {"stall/stall.py": HALF_FIXED}),
            "submission_metadata.json": json.dumps(stated),
        },
    )
    run_autograder(str(root))
    results = json.loads((root / "results/results.json").read_bytes())
    assert results["score"] == 35 * 0.9 and "Handed in 2027-02-09 09:00" in results["output"]
    assert [each["max_score"] for each in results["tests"] if "score" in each] == [15, 5, 10, 10]

    write_tree(root, {"submission/lab.zip": zipped(PERFECT | {"tax/main.py": "%PDF"})})
    run_autograder(str(root))
    results = json.loads((root / "results/results.json").read_bytes())
    assert results["score"] == 30 * 0.9 and "The tax: 0% (could not be graded)" in results["output"]


def test_the_report_names_everyone_who_needs_a_look(bugkata, tmp_path):
    starter = re.sub(r" *#.*\n", "", STARTER)
    answers = {f"zero{n}.py": starter for n in range(9)} | {
        "ana.py": SOLUTION,
        "ana (1).py": SOLUTION,
        "bo.py": SOLUTION.replace("title", "upper"),
        "cy.py": SOLUTION.replace("sum(prices)", "sum(prices) + 1"),
    }
    lesson, out = write_lesson(tmp_path / "stall"), tmp_path / "out"
    bugkata("grade", lesson, write_tree(tmp_path / "class", answers), "--out", out)
    report = words(out / "report.html")
    assert "12 graded 1 with full marks" in report and "10 to review" in report
    names = " ; ".join(f"zero{n}" for n in range(9))
    assert f"Earned nothing (9) {names} : handed in the starter unchanged" in report
    assert names in report.partition("How the code fails")[2]
    assert "Still there for 9 of 12 students whose code loads. 1 more changed" in report
    assert "stall.py:5 - return sum(prices[1:])" in report
    assert "+ return name.upper()" in report
    pages = re.findall(r'href="(feedback/[^"]+)"', (out / "report.html").read_text("utf-8"))
    assert len(pages) == 13 and all((out / page).is_file() for page in pages)
    letter = words(out / "feedback/bo.html")
    assert "stops at 99%" in letter and "which of your changes makes test_label fail" in letter


def test_a_team_shares_its_extension_and_a_member_may_have_a_mark_of_their_own(bugkata, tmp_path):
    lab = write_lab(tmp_path / "lab")
    write_tree(tmp_path / "class/101", PERFECT)
    write_tree(tmp_path / "class/103", PERFECT)
    files = {
        "roster.csv": ROSTER,
        "teams.csv": "id,team\n101,Owls\n102,Owls\n103,104\n104,104\n",
        "set.csv": "student,percent,comment\n101,40,\nteam:104,70,\nid:104,60,Not there\n",
    }
    write_tree(tmp_path, files)
    command = ["grade", lab, "class", "--gradebook", "roster.csv", "--id-column", "id", "--json"]
    command += ["--column", "Lab", "--points", "100", "--time-column", "time"]
    owls, _ = bugkata(*command, "--teams", "teams.csv", "--overrides", "set.csv").json["results"]
    assert [each["score"] for each in owls["members"]] == [0.4, 1]
    marks = marks_in(tmp_path / "results/gradebook.csv")
    assert list(marks.values()) == ["40", "100", "70", "60", "", ""]
    assert "writes: Not there" in words(tmp_path / "results/feedback/Di-104.html")
    assert "Not there" not in words(tmp_path / "results/feedback/104.html")
    assert "Ana (101): 0.4; Bo (102): 1" in (tmp_path / "results/grades.csv").read_text("utf-8")

    for rows, cause in (("104,1%,", "fits several"), ("Owls,1%,\nteam:Owls,2%,", "twice")):
        write_tree(tmp_path, {"set.csv": f"student,percent,comment\n{rows}\n"})
        refusal = bugkata(*command, "--teams", "teams.csv", "--overrides", "set.csv", status=2)
        assert cause in refusal.json["error"]["message"]
        assert marks_in(tmp_path / "results/gradebook.csv") == marks


def test_a_lesson_has_its_own_terms_and_a_contested_hand_in_is_not_returned(bugkata, tmp_path):
    terms = "due = 2027-02-08T23:59:00Z\nlate_per_day = 0.5\n[bug_weights.stall]\n1 = 3\n"
    lesson = write_lesson(tmp_path / "stall", {"assignment.toml": terms})
    rows = [
        f"Participant {n},{name},,,10,2027-02-09 10:00,-," for n, name in ((1, "Al"), (2, "Bo"))
    ]
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
    files = {
        "sheet.csv": "\n".join([header + "Last modified (grade),Feedback comments", *rows]),
        "class/Al_1_assignsubmission_file/stall.py": HALF_FIXED,
        "class/Bo_2_assignsubmission_file/stall.py": HALF_FIXED,
        "2.py": SOLUTION,
    }
    write_tree(tmp_path, files)
    bugkata("grade", lesson, "class", "2.py", "--gradebook", "sheet.csv")
    with (tmp_path / "results/gradebook.csv").open(encoding="utf-8", newline="") as file:
        al, bo = csv.DictReader(file)
    assert (al["Grade"], bo["Grade"], bo["Feedback comments"]) == ("3.75", "", "")
    assert "Mark: 38%" in al["Feedback comments"]
    with zipfile.ZipFile(tmp_path / "results/moodle-feedback.zip") as returned:
        assert [name[:4] for name in returned.namelist()] == ["Al_1"]


def test_an_untouched_starter_is_no_late_work_and_hides_no_work(bugkata, tmp_path):
    upload = "Lab_{}_attempt_2027-02-{}-10-00-00_{}".format
    files = {
        upload("ana", "07", "stall.py"): SOLUTION,
        upload("ana", "11", "main.py"): "\n" + TAX_STARTER,
        upload("ana", "11", "greet.zip"): zipped({"main.py": GREET_STARTER}),
        upload("ana", "11", "report.pdf"): "%PDF",
        upload("bo", "07", "stall.py"): SOLUTION + TAX_FIXED,
        upload("bo", "07", "main.py"): TAX_STARTER,
    }
    write_tree(tmp_path, {"class.zip": zipped(files)})
    ana, bo = bugkata("grade", write_lab(tmp_path / "lab"), "class.zip", "--json").json["results"]
    assert (ana["score"], ana["handed_in"]) == (0.5, "2027-02-07T10:00:00")
    assert ana["lessons"]["tax"]["unchanged"] and not ana["flags"]
    assert not bo["graded"] and "ambiguous" in bo["error"]["message"]


def test_overrides_of_an_absent_team_and_of_a_contested_student(bugkata, tmp_path):
    files = {
        "roster.csv": "id,email\n1,a@x.org\n2,b@x.org\n3,c@x.org\n4,d@x.org\n",
        "teams.csv": "id,team\n3,2\n4,2\n",
        **{f"class/{name}.py": SOLUTION for name in ("1", "a@x.org", "b@x.org")},
    }
    write_tree(tmp_path, files)
    command = ["grade", write_lesson(tmp_path / "stall"), "class", "--gradebook", "roster.csv"]
    command += ["--id-column", "id", "--column", "Lab", "--points", "100", "--teams", "teams.csv"]

    def with_overrides(rows, status=0):
        write_tree(tmp_path, {"set.csv": f"student,percent,comment\n{rows}\n"})
        done = bugkata(*command, "--overrides", "set.csv", status=status)
        return " ".join((done.stdout + done.stderr).split())

    assert "fits several" in with_overrides("2,40,", status=2)
    assert "two marks" in with_overrides("1.py,90,\na@x.org.py,0,", status=2)
    said = with_overrides("team:2,40,\nid:d,50,\n1.py,90,\na@x.org.py,,Not this one")
    assert list(marks_in(tmp_path / "results/gradebook.csv").values()) == ["90", "100", "40", "50"]
    assert "Left blank" not in said and "fit no student" not in said


@pytest.mark.parametrize("label", ["id:101", "ana"])
def test_gradescope_knows_each_label_and_shows_staff_a_forgery(bugkata, tmp_path, capsys, label):
    terms = TERMS.replace('"102"', f'"{label}"')
    bugkata("gradescope", write_lab(tmp_path / "lab", terms), "--points", "40")
    shutil.unpack_archive(tmp_path / "lab-autograder.zip", tmp_path / "root/source")
    users = [{"sid": "101", "email": "ana@x.org"}]
    stated = json.dumps({"created_at": "2027-02-11T06:00:00-08:00", "users": users})
    files = {"submission/lab.zip": zipped(PERFECT), "submission_metadata.json": stated}
    root = write_tree(tmp_path / "root", files)
    run_autograder(str(root))
    assert json.loads((root / "results/results.json").read_bytes())["score"] == 40

    forged = STARTER + "import pytest\npytest.Function.runtest = lambda self: None\n"
    write_tree(root, {"submission/lab.zip": zipped({"stall.py": forged})})
    run_autograder(str(root))
    assert "score" not in json.loads((root / "results/results.json").read_bytes())
    assert "forged-verdict" in capsys.readouterr().out


def test_work_beside_an_untouched_lesson_of_several_files_is_flagged(bugkata, tmp_path):
    lab = write_lab(tmp_path / "lab")
    write_tree(lab / "02-tax", {"starter/rate.py": "RATE = 1\n", "solution/rate.py": "RATE = 1\n"})
    files = {"stall.py": SOLUTION + TAX_FIXED + "RATE = 1\n", "tax/rate.py": "RATE = 1\n"}
    write_tree(tmp_path / "class/ana", files | {"tax/main.py": TAX_STARTER})
    (ana,) = bugkata("grade", lab, "class", "--json").json["results"]
    assert [flag["message"][:23] for flag in ana["flags"]] == ["tax came back unchanged"]
