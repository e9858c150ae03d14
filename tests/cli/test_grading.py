from tests.support.lessons import HALF_FIXED, SOLUTION, STARTER, write_lesson, write_tree


def test_every_submission_gets_a_verdict_without_a_workspace(bugkata, tmp_path):
    hidden = "from stall import label\ndef test_empty():\n    assert label('') == ''\n"
    lesson = write_lesson(tmp_path / "stall", {"checks/hidden/test_more.py": hidden})
    submissions = {
        "ana.py": SOLUTION.replace("\n", "\r\n").encode("utf-16"),
        "bo/stall.py": HALF_FIXED,
        "cy.py": STARTER,
        "di.py": "def total(:\n",
        "ed.py": "",
        "flo.py": SOLUTION.replace("name.title()", "'Red Plum'"),
        "gus.ipynb": "{}",
        "notes.txt": "",
    }
    result = bugkata("grade", lesson, write_tree(tmp_path / "class", submissions), "--json", "-j2")
    results = result.json["results"]
    assert [(each["submission"], each["status"], each["score"]) for each in results] == [
        ("ana.py", "passed", 1),
        ("bo", "failed", 0.5),
        ("cy.py", "failed", 0),
        ("di.py", "error", 0),
        ("ed.py", "error", 0),
        ("flo.py", "failed", 0.99),
        ("gus.ipynb", "error", 0),
    ]
    assert results[0].keys() >= {"lesson", "error", "checks", "bugs", "path"}
    assert not results[-1]["graded"]
    assert "notes.txt was not graded" in result.stderr
    assert not (tmp_path / "workspace").exists()


def test_the_table_tells_namesakes_apart(bugkata, workspace, tmp_path):
    write_tree(tmp_path, {"ana/stall.py": SOLUTION, "bo/stall.py": HALF_FIXED})
    ana, bo, _, summary = bugkata("grade", "stall", "ana", "bo", "-j1").stdout.splitlines()
    assert "ana" in ana and "100%" in ana
    assert "bo" in bo and "1 of 2 bugs fixed" in bo
    assert summary == "1 of 2 submissions passed; mean score 75%."


def test_bad_input(bugkata, workspace):
    assert "does not exist" in bugkata("grade", "stall", "nobody.py", status=2).stderr
    assert "is a chapter" in bugkata("grade", "reading", "course", status=2).stderr
