"""The track that a command's argument names, where it names no lesson."""

from pathlib import Path

from grader.core.lessons.assignment import Assignment, load_assignment
from grader.core.lessons.course import track_at
from grader.core.lessons.lesson import without_number
from grader.learning.game import Game


def named_track(game: Game, name: str) -> Assignment | None:
    """By its folder, or by its whole id in the course."""
    is_bare = Path(name).name == name
    if is_bare and not Path(name).is_dir() and not any(each.id == name for each in game.entries):
        for track in game.course.tracks:
            if name in (track.id, without_number(track.id)):
                return load_assignment(game.course.path / track.id)
    if not name or not track_at(Path(name)) or (is_bare and game.has_lesson(name)):
        return None
    return load_assignment(Path(name))
