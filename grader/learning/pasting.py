"""Notices a drill that was answered with the learner's own copy of the lesson that it came from."""

from grader.core.files import Files
from grader.core.game.drills import SOURCE_LENGTH, is_copy, source_of
from grader.core.lessons.lesson import Lesson
from grader.learning.game import Game
from grader.runner.answer_folder import read_answer


def is_copy_of_solved(game: Game, drill: Lesson, answer: Files) -> bool:
    """Whether the code that was changed is now the same as there. An honest fix may be, too."""
    return bool(drill.pattern) and any(
        is_copy(drill.starter, answer, read_answer(drill, game.workspace.root / entry.id)[0])
        for entry in game.playable
        if source_of(drill.id) == entry.id[:SOURCE_LENGTH]
    )
