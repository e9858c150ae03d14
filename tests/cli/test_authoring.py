import re
import shlex
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION, STARTER, write_lesson, write_tree

HIDDEN = {"checks/hidden/test_secret.py": "def test_secret(): assert total([7]) == 7\n"}
UNMARKED = re.sub(r" *#.*\n", "", STARTER)


def test_the_commands_of_the_authoring_guide_work(bugkata, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs/authoring.md").read_text(encoding="utf-8")
    write_tree(
        tmp_path, {"stall.py": UNMARKED, "stall_fixed.py": SOLUTION, "test_stall.py": CHECKS}
    )
    commands = [
        line for block in re.findall(r"(?s)```sh\n(.*?)```", guide) for line in block.splitlines()
    ]
    assert len(commands) >= 10
    for command in commands:
        program, *arguments = shlex.split(command, comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            monkeypatch.delenv("BUGKATA_WORKSPACE")
        else:
            bugkata(*arguments)
    assert bugkata("list", "--json").json["lessons"][0]["id"] == "basics-1"


def test_whatever_new_makes_verifies_as_it_stands(bugkata):
    bugkata("new", "course", "c", "--title", 'Say "é"\\')
    bugkata("new", "track", "c/loops")
    bugkata("new", "lesson", "c/loops/ranges")
    bugkata("new", "chapter", "c/loops/why")
    result = bugkata("verify", "c", "--strict", "--json").json
    assert [each["id"] for each in result["lessons"]] == ["basics-1", "loops-1", "ranges", "why"]
    assert Path("c/loops/03-why").is_dir()
    assert "already" in bugkata("new", "lesson", "c/basics/ranges", status=2).stderr
    assert "already" in bugkata("new", "course", "c", status=2).stderr


@pytest.mark.parametrize(
    ("checks", "bugs"),
    [(CHECKS, 2), ("from stall import *\ndef test_it(): assert total([cheapest([1, 2])]) == 1", 1)],
)
def test_own_files_become_as_many_bugs_as_the_checks_tell_apart(bugkata, tmp_path, checks, bugs):
    write_tree(tmp_path, {"broken.py": UNMARKED, "fixed.py": SOLUTION, "tests.py": checks})
    files = ("--starter", "broken.py", "--solution", "fixed.py", "--checks", "tests.py")
    bugkata("new", "lesson", "mine", *files)
    bugkata("verify", "mine", "--strict")
    assert len(bugkata("check", "mine", "--json", status=1).json["bugs"]) == bugs
    assert (tmp_path / "workspace/mine/stall.py").read_text() == UNMARKED


def test_verify_exit_status_and_json(bugkata, course):
    write_lesson(course / "market/02-stock", {"lesson.toml": 'title = "T"\nxp = 1\n'})
    lesson = bugkata("verify", course, "--json").json["lessons"][1]
    assert lesson["mutants"] == {"caught": 0, "total": 0, "equivalent": 0}
    assert [(p["severity"], Path(p["file"]).name, p["line"]) for p in lesson["problems"]] == [
        ("warning", "lesson.toml", 2)
    ]
    assert not bugkata("verify", course, "--strict", "--json", status=1).json["ok"]
    write_lesson(course / "more/01-stall")
    assert "Duplicate id" in bugkata("verify", course, status=1).stdout
    assert "no lesson" in bugkata("verify", "nowhere", status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_verify_watch_follows_saves(tmp_path):
    from tests.support.terminal import Terminal

    lesson = write_lesson(tmp_path / "stall")
    with Terminal("verify", "--watch", lesson) as terminal:
        terminal.wait_for("0 warnings")
        (lesson / "lesson.toml").write_text('title = "T"\nxp = 1\n')
        terminal.wait_for("1 warning", gone="0 warnings")
        terminal.wait_for("Ctrl-C stops")
        terminal.press("\x03")
        assert terminal.finish() == 0


def test_a_pack_without_solutions_keeps_progress_and_hints(bugkata, course, tmp_path):
    french = {"lesson.fr.md": "Histoire.\n\n## Ce qu’il fallait voir\n\nSlices aussi.\n"}
    write_lesson(
        course / "market/01-stall", HIDDEN | french | {"equivalents.toml": "# min(prices)"}
    )
    bugkata("pack", course, "--out", "class.zip", "--no-solutions")
    with zipfile.ZipFile("class.zip") as archive:
        everything = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert not re.search(rb"secret|min\(prices|Slices|solution/", everything)

    bugkata("init", "--course", "class.zip")
    bugkata("start", "stall")
    (tmp_path / "workspace/stall/stall.py").write_text(HALF_FIXED)
    assert [b["fixed"] for b in bugkata("check", "--json", status=1).json["bugs"]] == [True, False]
    assert bugkata("hint", "--yes", "--json").json["bug"] == 2
    assert "without solutions" in bugkata("solution", "--yes", status=2).stderr
    (tmp_path / "workspace/stall/stall.py").write_text(SOLUTION)
    bugkata("check")
    assert bugkata("status", "--json").json["xp"] == 80


def test_a_pack_replaces_only_what_it_made(bugkata, course, tmp_path):
    write_lesson(course / "market/01-stall", HIDDEN)
    for _ in range(2):
        bugkata("pack", course, "--out", "class")
    stall = tmp_path / "class/market/01-stall"
    assert (stall / "solution/stall.py").read_text() == SOLUTION
    assert not (stall / "checks/hidden").exists()
    write_tree(tmp_path, {"mine/notes.txt": "keep", "mine.zip": "keep"})
    for out in ("mine", "mine.zip", course, course / "out"):
        bugkata("pack", course, "--out", out, status=2)
    assert (
        (tmp_path / "mine/notes.txt").read_text() == (tmp_path / "mine.zip").read_text() == "keep"
    )


def test_update_says_what_changed_and_keeps_work_and_xp(bugkata, course, tmp_path):
    bugkata("pack", course, "--out", "class.zip")
    bugkata("init", "--course", "class.zip")
    bugkata("done", "reading")
    bugkata("start", "stall")
    answer = tmp_path / "workspace/stall/stall.py"
    answer.write_text(HALF_FIXED)
    assert "up to date" in bugkata("update").stdout

    shutil.move(course / "market/01-stall", course / "market/09-stall")
    shutil.rmtree(course / "market/03-reading")
    write_lesson(course / "market/02-stock", {"lesson.md": "A new story.\n"})
    write_lesson(course / "market/04-scales")
    bugkata("pack", course, "--out", "class.zip")
    assert bugkata("update").stdout.splitlines()[:4] == [
        "New: scales",
        "Changed: stock",
        "Moved: stall",
        "Removed: reading",
    ]
    Path("class.zip").write_text("cut short")
    bugkata("update", status=2)
    assert bugkata("status", "--json").json["xp"] == 150
    assert "1 of 2 bugs fixed" in bugkata("check", "stall", status=1).stdout
    assert answer.read_text() == HALF_FIXED


def test_a_forbidden_fix_is_shown_at_its_line_and_earns_nothing(bugkata, tmp_path):
    lesson = write_lesson(tmp_path / "stall", {"lesson.toml": 'title = "T"\nforbid = ["sorted"]'})
    write_tree(tmp_path, {"ana.py": SOLUTION.replace("min(prices)", "sorted(prices)[0]")})
    write_tree(tmp_path, {"bo.py": SOLUTION + "def unused(x): return sorted(x)\n"})
    ana, bo = bugkata("grade", lesson, "ana.py", "bo.py", "--json").json["results"]
    first = ana["checks"][0]
    assert (first["status"], first["file"], first["line"]) == ("failed", "stall.py", 9)
    assert "forbids sorted" in first["message"]
    assert [(each["status"], each["score"]) for each in (ana, bo)] == [
        ("failed", 0.5),
        ("failed", 0.99),
    ]
