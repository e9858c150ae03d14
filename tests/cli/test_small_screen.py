"""Watch mode on a screen of 80 by 24."""

import shutil
import sys

import click
import pytest

from grader.cli.style import Style, folded, width_of
from grader.cli.views import failure_details
from grader.cli.watch import layout
from grader.learning.game import Game
from grader.learning.play import Play
from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.support.terminal import Terminal

ROOM = 18


def small(*arguments, **environment):
    return Terminal(*arguments, rows=24, columns=80, **environment)


@pytest.fixture
def answer(workspace):
    return workspace / "stall/stall.py"


@pytest.fixture
def watching(workspace):
    with small(VISUAL="", EDITOR="", TERM_PROGRAM="") as terminal:
        terminal.wait_for("0 of 2 bugs fixed")
        yield terminal


def test_every_exercise_of_the_course_opens_with_its_error_in_view(runner, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    game, style = Game(), Style()
    style.is_terminal = True
    lessons = [game.lesson(entry.id) for entry in game.playable if entry.kind == "exercise"]
    # A script opens with how to run it, and a case has no error to show.
    for lesson in (each for each in lessons if not each.is_checked_by_dialogue):
        play = Play(game, lesson, runner)
        play.begin()
        scene = layout.Scene(play, play.check())
        page = folded(layout.main_page(style, scene, ROOM), 80)[:ROOM]
        failure = scene.report.error or scene.check_on_show.failure
        assert page[0].startswith("XX"), lesson.id
        outcome = failure_details.outcome(style, failure, failure_details.OUTCOME_FIRST)
        assert set(outcome) <= set(page), lesson.id
        for frame in failure.frames[-1:]:
            assert f"{frame.file}:{frame.line}" in "\n".join(page), lesson.id


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["Hazel", "Run it.", "Edit ~", "actual    Total: 34", "q quit"]),
        ("fr", ["Hazel", "Lancez-le.", "Modifiez ~", "obtenu   Total: 34", "q quitter"]),
    ],
)
def test_the_very_first_screen_holds_the_steps_the_file_and_the_failure(tmp_path, language, texts):
    with small("--lang", language, HOME=str(tmp_path)) as terminal:
        for text in texts:
            terminal.wait_for(text)


def test_an_early_lesson_shows_the_guilty_line_the_file_and_the_story(tmp_path):
    with small("watch", "juice-stand", HOME=str(tmp_path)) as terminal:
        terminal.wait_for("NameError")
        for text in ("return prise * cups", "Edit ", "Pip the otter", "q quit"):
            terminal.wait_for(text)


def test_the_teaching_is_in_view_on_a_tall_screen():
    with Terminal("watch", "juice-stand", rows=60) as terminal:
        terminal.wait_for("NameError")
        terminal.wait_for("Read it from the bottom up")


def test_a_check_can_be_chosen_and_is_then_traced(watching, answer):
    watching.wait_for("assert total")
    watching.press("c", then="Which check")
    watching.press("j\r", then="assert cheapest")
    answer.write_text(answer.read_text() + "print('saved')\n")
    watching.wait_for("Printed while loading")
    watching.press("t", then="Trace of test_cheapest")
    watching.press("cj\r", then="Trace of test_label")
    watching.press("f", then="Which variable?")
    watching.press("\r", then="every line")
    watching.press("b", then="Change 1 of 1 of name")
    watching.press("w", then="Where is a bug?")
    assert "Trace of test_label" in watching.text
    watching.press("5\r", then="Yes: bug 1")
    watching.press("q")
    assert watching.finish() == 0


def test_a_check_that_a_change_broke_is_named_and_shown(watching, answer):
    answer.write_text(answer.read_text().replace("title()", "upper()"))
    watching.wait_for("Your last change broke this check")
    watching.wait_for("assert label", gone="assert total")


def test_the_word_on_a_reset_goes_with_the_next_edit(watching, answer):
    answer.write_text(HALF_FIXED)
    watching.wait_for("1 of 2 bugs fixed")
    watching.press("ry", then="0 of 2 bugs fixed")
    watching.wait_for("Back at the starter")
    answer.write_text(HALF_FIXED)
    watching.wait_for("1 of 2 bugs fixed", gone="Back at the starter")


def test_a_line_is_previewed_before_it_is_named(watching):
    watching.press("w13", then="return name.title()")
    watching.press("\x7f\x7fSTALL.py 5", then="return sum(prices[1:])")
    watching.press("\r", then="Yes: bug 1 is at stall.py:5")
    watching.press("w13\r", then="pays 95 XP")


def test_own_input_is_tried_at_a_prompt(watching):
    watching.press("p", then=">>>")
    watching.press("total([100, 20, 3])\n", then="23")
    watching.press("\x04", then="0 of 2 bugs fixed")


@pytest.mark.skipif(not any(map(shutil.which, ("nano", "vi"))), reason="needs an editor")
def test_an_editor_that_the_learner_did_not_choose_is_introduced(watching):
    watching.press("e", then="No editor is set")
    watching.press("n")
    watching.wait_for("q quit", gone="No editor is set")


def test_a_case_shows_each_step_and_why_a_test_does_not_count(course, workspace, answer):
    write_lesson(course / "market/01-stall", {"lesson.toml": 'title = "Stall"\nkind = "case"\n'})
    tests = workspace / "stall/my_tests/test_report.py"
    with small() as terminal:
        terminal.wait_for("not reproduced")
        terminal.wait_for("till is short")
        tests.write_text("def test_a(): assert total([]) == 0\ndef test_b(): assert total([4])\n")
        terminal.wait_for("test_a does not count: it passes with the bug")
        terminal.wait_for("test_b reproduces bug 1")
        answer.write_text(SOLUTION)
        terminal.wait_for("2 of 2 bugs fixed")


def test_the_run_with_which_a_lesson_opens_is_not_the_learners(watching, answer, workspace):
    answer.write_text(SOLUTION)
    watching.wait_for("+100 XP")
    assert not Game().log.progress().of("stall").saw_it_fail


@pytest.mark.parametrize("text", ["x" * 200, "漢" * 90, "a漢" * 50])
def test_a_long_line_is_folded_and_keeps_its_text_and_colour(text):
    rows = folded([click.style(text, fg="red")], 80)
    assert max(map(width_of, rows)) <= 80
    assert "".join(map(click.unstyle, rows)) == text
    assert all(row.startswith("\x1b[31m") and row.endswith("\x1b[0m") for row in rows)
