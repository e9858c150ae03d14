"""Plays a lesson: in watch mode where there is a terminal, else with one check."""

from collections.abc import Callable

from grader.cli.conventions import is_interactive, open_game, print_json, warn
from grader.cli.style import Style
from grader.cli.views import lessons, verdicts
from grader.core.lessons.lesson import Lesson
from grader.learning.game import Game
from grader.learning.play import Play
from grader.runner.runner import Runner


def play_on(choose: Callable[[Game, Runner], Lesson], as_json: bool = False) -> None:
    style = Style()
    with Runner() as runner:
        runner.warm_up()
        game = open_game()
        lesson = choose(game, runner)
        if is_interactive() and style.is_terminal and not as_json:
            from grader.cli.watch.session import run_session

            run_session(game, lesson, runner)
            return
        play = Play(game, lesson, runner)
        warn(*play.begin())
        if as_json:
            print_json({"lesson": lesson.id, "path": str(play.folder.path)})
            return
        style.print([*lessons.opening(style, play), "", *lessons.what_to_do(style, play), ""])
        if play.kind.allows("check"):
            report = play.check()
            style.print(
                verdicts.checked(style, play, report, play.record(report, is_automatic=True))
            )
