"""What only real processes can show."""

import json
import os
import subprocess
import sys

import pytest

from grader.learning.game import Game
from tests.support.lessons import SOLUTION, write_tree


def launch(*words, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "grader", *words],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )


def output(process):
    printed = process.communicate()[0].decode("ascii")
    assert process.returncode == 0
    return printed


def at_once(*commands):
    return [output(process) for process in [launch(*each.split()) for each in commands]]


def test_commands_at_once_charge_once_and_pay_once(workspace):
    *hints, one, two = at_once(*["hint stock --bug 2 -y --json"] * 2, *["solution stock -y"] * 2)
    assert sorted(json.loads(hint)["cost"] for hint in hints) == [0, 20]
    assert (one + two).count("That cost 150 XP") == 1

    write_tree(workspace, {"stock/stall.py": SOLUTION})
    printed = "".join(at_once(*["check stock", "done reading"] * 2))
    assert (printed.count("+30 XP"), printed.count("+150 XP")) == (1, 1)
    log = Game().log
    assert [event["type"] for event in log.events()].count("solved") == 2
    assert (log.progress().xp, log.warning()) == (180, None)


def test_a_killed_command_leaves_no_lock(bugkata, workspace):
    script = (
        "from grader.learning.game import Game\n"
        "with Game().workspace.locked(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as holder:
        assert holder.stdout.readline()
        holder.kill()
    assert "+150 XP" in bugkata("done", "reading").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="TZ is a POSIX setting")
def test_the_streak_goes_by_local_time(workspace):
    output(launch("done", "reading", TZ="EAST-14"))
    assert {event["at"][-6:] for event in Game().log.events()} == {"+14:00"}
    # Twenty-six hours to the west, that day has not yet begun.
    assert json.loads(output(launch("status", "--json", TZ="WEST+12")))["streak"] == 0


def test_a_console_that_takes_only_ascii(workspace, course):
    write_tree(course, {"market/01-stall/lesson.toml": 'title = "Café 🐛"'})
    played = output(launch(PYTHONIOENCODING="ascii"))
    assert "Cafe ?" in played and "0 of 2 bugs fixed" in played and "\x1b" not in played
    listed = json.loads(output(launch("list", "--json", PYTHONIOENCODING="ascii")))
    assert listed["lessons"][0]["title"] == "Café 🐛"


def test_the_shell_completes_lesson_ids(workspace):
    typed = {"COMP_WORDS": "bugkata check st", "COMP_CWORD": "2"}
    completed = output(launch(_BUGKATA_COMPLETE="bash_complete", **typed))
    assert completed.split() == ["plain,stall", "plain,stock"]
