"""Joins the learner's schedule to the author's planting, which may not import each other."""

from grader.core.lessons.lesson import Lesson
from grader.forge.drill_planter import NATURAL, DrillPlanter
from grader.learning.game import Game
from grader.learning.next_drill import next_drill
from grader.runner.runner import Runner


def plant_drill(game: Game, runner: Runner, only: Lesson | None = None) -> Lesson:
    return next_drill(game, NATURAL, lambda lesson: DrillPlanter(lesson, runner), only)
