import csv
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.archives import zipped
from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION, STARTER, write_lesson, write_tree

HIDDEN = {"checks/hidden/test_secret.py": "def test_secret(): assert total([4711]) == 4711\n"}
EXPORT = (
    "Student,ID,Section,Lab 3 (9)\nPoints Possible,,,10\n"
    "Ana,1,A,{}\nBo,2,A,{}\nCy,3,A,{}\nDi,4,A,\nEd,5,A,\n"
)
NOISY = "raise ValueError('<script>alert(1)</script>')\n"


def test_from_submit_and_the_download_to_the_upload(bugkata, workspace, course, tmp_path):
    lesson = write_lesson(course / "market/01-stall", HIDDEN)
    bugkata("hint", "stall", "--yes")
    (workspace / "stall/stall.py").write_text(SOLUTION)
    bugkata("submit")
    download = {
        "ana_1_10_stall.zip": (tmp_path / "stall.zip").read_bytes(),
        "bo_LATE_2_11_stall-1.py": SOLUTION.replace("sum(prices)", "sum(prices[1:])"),
        "cy_3_12_stall.py": NOISY,
        "di_4_13_essay.pdf": "%PDF",
        "=cmd_9_14_stall.py": HALF_FIXED,
    }
    write_tree(tmp_path, {"all.zip": zipped(download), "export.csv": EXPORT.format("", "", "")})
    options = ("--gradebook", "export.csv", "--column", "Lab 3", "--out", "out")
    shown = bugkata("grade", lesson, "all.zip", *options).stdout
    assert "Students with no submission (1): Ed (5)" in shown
    assert "Submissions with no student (1): =cmd_9_14_stall.py" in shown

    out = tmp_path / "out"
    assert (out / "gradebook.csv").read_text() == EXPORT.format(10, 5, 0)
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(r["student"], r["status"], r["score"], r["late"]) for r in rows] == [
        ("Ana", "passed", "1.0", "no"),
        ("Bo", "failed", "0.5", "yes"),
        ("Cy", "error", "0.0", "no"),
        ("Di", "needs review", "", "no"),
        ("'=cmd", "failed", "0.5", "no"),
        ("Ed", "no submission", "", ""),
    ]
    assert (rows[0]["xp_self_reported"], rows[0]["hints_self_reported"]) == ("95", "1")
    assert "essay.pdf" in rows[3]["note"]
    results = json.loads((out / "results.json").read_bytes())
    assert [each["graded"] for each in results["results"]] == [True, True, True, False, True]

    pages = [(out / row["feedback"]).read_text(encoding="utf-8") for row in rows[:5]]
    assert "Hidden checks passed: 0 of 1." in pages[1]
    assert "total([2, 3]) == 5" in pages[1]
    assert not any(word in page for page in pages for word in ("secret", "4711", "<script"))
    assert "first price" not in pages[1]
    report = (out / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in report
    assert report.count("<script") == 1 and "script-src 'sha256-" in report
    assert "Still there for 1 of 3 students" in report
    assert "self-reported" in report


def test_an_error_while_hidden_checks_load_reveals_none_of_them(bugkata, tmp_path):
    hidden = {
        "checks/hidden/test_secret.py": "NAME = label('secret')\ndef test_it(): assert NAME\n"
    }
    lesson = write_lesson(tmp_path / "stall", hidden)
    write_tree(tmp_path, {"ana.py": SOLUTION.replace("name.title()", "int(name)")})
    bugkata("grade", lesson, "ana.py", "--out", "out")
    page = (tmp_path / "out/feedback/ana.html").read_text(encoding="utf-8")
    assert "hidden checks were loading" in page
    assert "secret" not in page


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_resumes_and_changed_checks_regrade(bugkata, tmp_path, ending):
    lesson = write_lesson(tmp_path / "stall", {"lesson.toml": 'title = "T"\ntimeout = 3000'})
    submissions = {"a.py": SOLUTION, "b.py": STARTER, "c.py": "while True: pass"}
    write_tree(tmp_path / "class", submissions)
    arguments = ["grade", str(lesson), "class", "--out", "out", "--jobs", "1", "--json"]
    with subprocess.Popen([sys.executable, "-m", "grader", *arguments], cwd=tmp_path) as running:
        while not (tmp_path / "out/feedback/b.html").exists():
            assert running.poll() is None
            time.sleep(0.02)
        running.send_signal(getattr(signal, ending))
    assert running.returncode in (130, -signal.SIGKILL)
    with (tmp_path / "out/.bugkata-verdicts").open("a") as journal:
        journal.write('0123 {"torn')

    write_tree(tmp_path / "class", {"c.py": HALF_FIXED})
    resumed = bugkata(*arguments)
    assert "reused from identical code: 2" in resumed.stderr
    assert [each["score"] for each in resumed.json["results"]] == [1, 0, 0.5]
    write_lesson(lesson, {"checks/hidden/test_new.py": CHECKS})
    regraded = bugkata(*arguments)
    assert "reused" not in regraded.stderr
    assert len(regraded.json["results"][0]["checks"]) == 6


def test_results_never_replace_the_instructors_files(bugkata, tmp_path):
    lesson = write_lesson(tmp_path / "stall")
    write_tree(tmp_path, {"a.py": SOLUTION, "mine/grades.csv": "keep"})
    assert "did not make" in bugkata("grade", lesson, "a.py", "--out", "mine", status=2).stderr
    assert (tmp_path / "mine/grades.csv").read_text() == "keep"


def test_grading_unconfined_says_so_plainly(bugkata, tmp_path):
    write_tree(tmp_path, {"a.py": SOLUTION})
    result = bugkata("grade", write_lesson(tmp_path / "stall"), "a.py", "--no-confine", "--json")
    assert "can still: read the solution" in result.stderr
    assert not any(result.json["confinement"].values())


@pytest.mark.parametrize(
    ("code", "shown"),
    [("print(total(marks))", "marks"), ("input()", "input()"), ("del total", "cannot import")],
)
def test_a_students_own_load_error_is_shown_to_them(bugkata, tmp_path, code, shown):
    hidden = {"checks/hidden/test_secret.py": CHECKS}
    write_tree(tmp_path, {"ana.py": SOLUTION + code})
    bugkata("grade", write_lesson(tmp_path / "stall", hidden), "ana.py", "--out", "out")
    page = (tmp_path / "out/feedback/ana.html").read_text(encoding="utf-8")
    assert shown in page and "hidden checks were loading" not in page


def test_the_summary_says_how_to_upload_safely(bugkata, workspace, tmp_path):
    worksheet = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Ana,,,10\n"
    books = {"canvas.csv": EXPORT.format("", "", ""), "moodle.csv": worksheet}
    write_tree(tmp_path, {"1.py": SOLUTION, **books})
    canvas = bugkata("grade", "stall", "1.py", "--gradebook", "canvas.csv", "--column", "Lab 3")
    assert f"To upload: {Path('results/canvas-upload.csv')}" in canvas.stdout
    assert (tmp_path / "results/canvas-upload.csv").read_text().endswith(",10\nAna,1,A,10\n")
    assert "Moodle skips" in bugkata("grade", "stall", "1.py", "--gradebook", "moodle.csv").stdout
    assert not (tmp_path / "results/canvas-upload.csv").exists()
