"""A workspace that was synced, damaged or interrupted loses nothing."""

import json
import os
import shutil

import pytest

from grader.core.game.events import serialise
from tests.support.events import event
from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson, write_tree

CONFLICT = '<<<<<<< HEAD\n{"lesson": "stall"}\n=======\n{"lesson": "stock"}\n>>>>>>> laptop\n'


def xp(bugkata):
    return bugkata("status", "--json").json["xp"]


@pytest.mark.parametrize(
    "name",
    [
        "progress (laptop's conflicted copy 2025-03-01).jsonl",
        "progress-LAPTOP.jsonl",
        "progress 2.jsonl",
        "progress.sync-conflict-20250301-120000-ABCDEFG.jsonl",
    ],
)
def test_a_conflict_copy_of_the_log_is_merged(bugkata, workspace, name):
    bugkata("done", "reading")
    copy = workspace / ".bugkata" / name
    copy.write_text(serialise(event("solved")) + "\n")
    assert xp(bugkata) == 250
    bugkata("start", "stock")
    copy.unlink()
    assert xp(bugkata) == 250


@pytest.mark.parametrize("damage", [CONFLICT, '{"lesson": "sto', '{"given": 5, "lessons": [1]}'])
@pytest.mark.parametrize("record", ["current", "loose", "lessons/mine"])
def test_a_damaged_record_is_rebuilt(bugkata, workspace, tmp_path, record, damage):
    bugkata("start", write_lesson(tmp_path / "mine"))
    write_tree(workspace, {"mine/stall.py": HALF_FIXED, f".bugkata/{record}.json": damage})
    report = bugkata("check", "--json", status=1).json
    assert (report["lesson"], report["bugs"][0]["fixed"]) == ("mine", True)
    assert json.loads((workspace / f".bugkata/{record}.json").read_bytes())["format"] == 1


@pytest.mark.parametrize("damage", ["[]", '{"source": 5}'])
def test_a_damaged_choice_of_course_is_named_and_not_guessed(bugkata, workspace, damage):
    path = workspace / ".bugkata/course.json"
    path.write_text(damage)
    assert f"{path} is damaged" in bugkata("start", "stall", status=2).stderr
    path.unlink()
    bugkata("start", "stall")


def test_an_update_that_is_killed_between_its_renames(bugkata, course, monkeypatch):
    bugkata("init", "--course", shutil.make_archive("packed", "zip", course))
    rename = os.replace

    def killed_at_the_second(source, target):
        if str(source).endswith("course.new"):
            raise KeyboardInterrupt
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", killed_at_the_second)
        bugkata("update", status=1)
    assert len(bugkata("list", "--json").json["lessons"]) == 3
    assert "up to date" in bugkata("update").stdout


@pytest.mark.parametrize("year", ["0002", "1969", "8999", "9999"])
def test_a_drill_solved_in_any_year_stops_nothing(bugkata, workspace, year):
    solved = {**event("solved", pattern="wrong-end"), "at": f"{year}-12-31T23:59:59-12:00"}
    (workspace / ".bugkata/progress.jsonl").write_text(serialise(solved) + "\n")
    assert ("damaged" in bugkata("status").stderr) == (year == "9999")


@pytest.fixture
def on(bugkata, course, tmp_path, monkeypatch):
    """Runs a command on the machine of that name."""

    def run(machine, *arguments, **options):
        monkeypatch.setenv("BUGKATA_WORKSPACE", str(tmp_path / machine))
        return bugkata(*arguments, **options)

    for machine in "ab":
        run(machine, "init", "--course", course)
    run("a", "start", "stall")
    run("a", "progress", "export", "usb.json")
    run("b", "progress", "import", "usb.json")
    write_tree(tmp_path, {"a/stall/stall.py": HALF_FIXED})
    run("a", "progress", "export", "usb.json")
    return run


def carried(tmp_path):
    return json.loads((tmp_path / "usb.json").read_bytes())["drafts"].get("stall")


def test_an_export_keeps_the_other_machines_draft(on, tmp_path):
    on("b", "progress", "export", "usb.json")
    assert carried(tmp_path) == {"stall.py": HALF_FIXED}


def test_an_export_replaces_only_a_draft_that_it_has_had(on, tmp_path):
    on("b", "start", "stall")
    write_tree(tmp_path, {"b/stall/stall.py": SOLUTION})
    assert "first run" in on("b", "progress", "export", "usb.json", status=2).stderr
    assert carried(tmp_path) == {"stall.py": HALF_FIXED}
    on("b", "progress", "import", "usb.json")
    on("b", "progress", "export", "usb.json")
    assert carried(tmp_path) == {"stall.py": SOLUTION}


def test_a_new_module_travels_with_its_draft_and_replaces_nothing(on, tmp_path):
    split = {"stall.py": "from sums import *\n", "sums.py": SOLUTION}
    write_tree(tmp_path / "a/stall", {**split, "scratch.py": "1"})
    on("a", "progress", "export", "usb.json")
    assert carried(tmp_path) == split
    write_tree(tmp_path, {"b/stall/sums.py": "mine = 1\n"})
    on("b", "progress", "import", "usb.json")
    assert (tmp_path / "b/stall/sums.py").read_text() == "mine = 1\n"
    on("b", "undo", "stall")
    assert "Solved" in on("b", "check", "stall").stdout
