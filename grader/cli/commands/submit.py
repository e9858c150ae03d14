"""The command for handing in a lesson, or a track as one assignment."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.conventions import Command, begin, lesson_argument, open_game, say, warn
from grader.core.text.language import tr

if TYPE_CHECKING:
    from grader.core.lessons.assignment import Assignment


@click.command(cls=Command, help=tr("Make the zip to hand in: your code and your progress."))
@lesson_argument(metavar="LESSON|TRACK")
@click.option("--out", type=click.Path(path_type=Path), help=tr("[default: its id and .zip, here]"))
def submit(name: str | None, out: Path | None) -> None:
    from grader.learning.game import Game
    from grader.learning.named_track import named_track

    if name and (track := named_track(Game(), name)):
        _submit_track(track, out or Path(f"{track.id}.zip"))
    else:
        _submit_lesson(name, out)


def _submit_lesson(name: str | None, out: Path | None) -> None:
    from grader.cli.style import Style
    from grader.cli.views.verdicts import meter
    from grader.core.lessons.terms import ASSIGNMENT
    from grader.learning.handin_zip import write_submission

    play, style = begin(name), Style()
    play.folder.require_the_present()
    report = play.check()
    play.record(report)
    out = out or Path(f"{play.lesson.id}.zip")
    write_submission(play, out)
    style.print([meter(style, report)])
    say(tr("Hand in this file: {path}", path=out.resolve()), "good")
    track = play.lesson.track
    if track and (play.lesson.path.parent / ASSIGNMENT).is_file():
        note = tr(
            "This lesson is part of an assignment. To hand in all of it: bugkata submit {track}",
            track=f'"{track}"' if " " in track else track,
        )
        say(note, "note")


def _submit_track(track: "Assignment", out: Path) -> None:
    from grader.cli.style import Style
    from grader.cli.views.verdicts import meter
    from grader.learning.handin_zip import begun_lessons, write_track_submission
    from grader.runner.runner import Runner

    game, style, states = open_game(), Style(), {}
    with Runner() as runner:
        plays = begun_lessons(game, track, runner)
        for play in plays:
            warn(*play.folder.prepare())
            play.folder.require_the_present()
            report = play.check()
            play.record(report)
            states[play.lesson.id] = meter(style, report)
        write_track_submission(track.id, plays, out)
    width = max(len(lesson.id) for lesson in track.lessons)
    not_begun = style.paint(tr("not begun, so not in the zip"), "bad")
    style.print(
        f"{style.paint(lesson.id.ljust(width))}  {states.get(lesson.id, not_begun)}"
        for lesson in track.lessons
    )
    _tell_deadline(track)
    say(tr("Hand in this file: {path}", path=out.resolve()), "good")


def _tell_deadline(track: "Assignment") -> None:
    from datetime import UTC, datetime

    from grader.core.lessons.release import time_text

    if not (due := track.terms.due):
        return
    if due < datetime.now(UTC):
        say(tr("It was due on {time}, unless you have an extension.", time=time_text(due)), "note")
    else:
        say(tr("It is due on {time}.", time=time_text(due)))
    if share := track.terms.late_per_day:
        say(tr("Each late day that is begun costs {n}% of the mark.", n=f"{share * 100:g}"))
