"""Watch mode and the debugger, through a real terminal."""

import os
import signal
import sys

import psutil
import pytest

from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import termios

from tests.support.lessons import write_tree
from tests.support.terminal import Terminal

ENDLESS = SOLUTION.replace("return sum(prices)", "while True: pass")


@pytest.fixture
def answer(workspace):
    return workspace / "stall/stall.py"


@pytest.fixture
def watching(workspace):
    with Terminal() as terminal:
        terminal.wait_for("0 of 2 bugs fixed")
        yield terminal


@pytest.mark.parametrize("runner_kind", ["fork", "spawn"])
def test_a_lesson_is_played_through(answer, runner_kind):
    with Terminal(BUGKATA_RUNNER=runner_kind) as terminal:
        terminal.wait_for("assert total([2, 3]) == 5")
        assert "Mira's till is short." in terminal.text
        terminal.press("h", then="costs 5 XP")
        terminal.press("n")
        terminal.wait_for("pays 100 XP", gone="costs 5 XP")
        terminal.press("hy", then="Try a basket of one thing.")
        answer.write_text(HALF_FIXED)
        terminal.wait_for("1 of 2 bugs fixed")
        terminal.wait_for("the first price is left out", gone="Try a basket")
        assert "the dearest is chosen" not in terminal.text
        answer.write_text(SOLUTION)
        terminal.wait_for("+95 XP")
        terminal.wait_for("Slices skip")
        terminal.press("n")
        terminal.wait_for("pays 200 XP")
        terminal.press("l", then="On prices")
        terminal.press("\x1b[B\r", then="kept in cents")
        terminal.press("c", then="245 XP")
        terminal.press("q")
        assert terminal.finish() == 0


def test_a_save_by_rename_with_the_same_size_and_time_is_noticed(watching, answer):
    before = answer.stat()
    draft = answer.with_name("draft")
    draft.write_bytes(answer.read_bytes().replace(b"max", b"min"))
    os.utime(draft, ns=(before.st_atime_ns, before.st_mtime_ns))
    answer.rename(answer.with_name("stall.py~"))
    draft.rename(answer)
    watching.wait_for("1 of 2 bugs fixed")
    answer.unlink()
    watching.wait_for("stall.py is missing")


def test_a_save_takes_down_the_verdict_and_cancels_the_run(workspace, course, answer):
    write_lesson(course / "market/01-stall", {"lesson.toml": 'title = "Slow"\ntimeout = 3000\n'})
    with Terminal() as terminal:
        terminal.wait_for("0 of 2 bugs fixed")
        answer.write_text(ENDLESS)
        terminal.wait_for("Checking...", gone="assert total")
        assert "bugs fixed" not in terminal.text
        answer.write_text(HALF_FIXED)
        terminal.wait_for("1 of 2 bugs fixed")


def test_every_file_of_a_lesson_is_watched(workspace, course):
    extra = {"starter/tax.py": "RATE = 1\n", "solution/tax.py": "RATE = 1\n"}
    write_lesson(course / "market/01-stall", extra)
    with Terminal() as terminal:
        terminal.wait_for("0 of 2 bugs fixed")
        (workspace / "stall/tax.py").write_text("RATE = = 1\n")
        terminal.wait_for("tax.py:1")


def test_the_other_keys(watching, answer):
    watching.press("a", then="assert cheapest([2, 3]) == 2")
    watching.press("t", then="total(prices=[2, 3])")
    watching.press("d", then="(Pdb)")
    watching.press("p prices * 2\n", then="[2, 3, 2, 3]")
    watching.press("q\n", then="Press Enter")
    watching.press("\n", then="0 of 2 bugs fixed")
    answer.write_text(HALF_FIXED)
    watching.wait_for("1 of 2 bugs fixed")
    watching.press("ry", then="0 of 2 bugs fixed")
    watching.press("u", then="1 of 2 bugs fixed")
    watching.press("v", then="costs 75 XP")
    watching.press("y", then="+    return min(prices)")


def test_what_the_code_prints_cannot_steer_the_terminal(watching, answer):
    answer.write_text("print('\\x1b[2J\\x1b]0;owned\\x07[bold]')\n" + HALF_FIXED)
    watching.wait_for("\\x1b[2J\\x1b]0;owned\\x07[bold]")
    assert b"\x1b]0;" not in watching.raw


@pytest.mark.parametrize("runner_kind", ["fork", "spawn"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_in_mid_run_leaves_no_process(workspace, course, answer, ending, runner_kind):
    write_lesson(course / "market/01-stall", {"lesson.toml": 'title = "Slow"\ntimeout = 3000\n'})
    with Terminal(BUGKATA_RUNNER=runner_kind) as terminal:
        terminal.wait_for("0 of 2 bugs fixed")
        answer.write_text(ENDLESS)
        terminal.wait_for("Checking...", gone="assert total")
        family = psutil.Process(terminal.child.pid).children(recursive=True)
        assert family
        terminal.child.kill(ending)
        if ending != signal.SIGKILL:
            terminal.wait_for("To carry on")
            assert terminal.raw.rindex(b"\x1b[?1049l") > terminal.raw.rindex(b"\x1b[?1049h")
            assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ICANON
            assert terminal.finish() == 0
        for _ in range(600):
            family = psutil.wait_procs(family, timeout=0.05)[1]
            if not any(map(_is_working, family)):
                break
        assert not any(map(_is_working, family))


def _is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_debug_starts_in_the_learners_code_and_hides_pytest(workspace):
    with Terminal("debug", "stall") as terminal:
        terminal.wait_for("-> return sum(prices[1:])")
        terminal.press("w\n", then="-> assert total([2, 3]) == 5")
        assert "_pytest" not in terminal.text
        terminal.press("n\n", then="--Return--")
        terminal.press("c\n", then="The check failed: assert 3 == 5")
        assert terminal.finish() == 0


def test_debug_runs_to_a_breakpoint(bugkata, answer):
    bugkata("start", "stall")
    answer.write_text(SOLUTION.replace("return min", "n = 6 * 7; breakpoint()\n    return min"))
    with Terminal("debug") as terminal:
        terminal.wait_for("(Pdb)")
        terminal.press("p n\n", then="42")
        terminal.press("c\n", then="The check passed.")


def test_debug_stops_where_an_exception_was_raised(bugkata, answer):
    bugkata("start", "stall")
    answer.write_text(SOLUTION.replace("return min(prices)", "n = 6 * 7\n    return prices[n]"))
    with Terminal("debug") as terminal:
        terminal.wait_for("(Pdb)")
        terminal.press("c\n", then="-> return prices[n]")
        terminal.press("p n\n", then="42")
        assert "IndexError" in terminal.text


def test_debug_forbids_what_check_forbids(bugkata, course, answer):
    write_tree(course, {"market/01-stall/lesson.toml": 'title = "T"\nforbid = ["sorted"]'})
    bugkata("start", "stall")
    answer.write_text(SOLUTION.replace("min(prices)", "sorted(prices)[0]"))
    with Terminal("debug") as terminal:
        terminal.wait_for("(Pdb)")
        terminal.press("c\n", then="This lesson forbids sorted")
