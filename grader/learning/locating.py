"""The learner names the line of a bug, and is told whether it is there."""

import os
import re
from dataclasses import dataclass
from difflib import get_close_matches

from grader.core.checks.report import Report
from grader.core.errors import BugkataError
from grader.core.game import prices
from grader.core.game.guesses import judge_line
from grader.core.game.prices import Reward
from grader.core.text.language import tr
from grader.learning.play import Play
from grader.learning.workspace import current_folder


@dataclass(frozen=True)
class Guess:
    file: str
    line: int
    source: str
    bug: int | None
    cost: int
    reward: Reward


def locate(play: Play, place: str, report: Report) -> Guess:
    """Judge `place`, which is FILE:LINE. `report` is the verdict on the code as it stands."""
    lesson, answer = play.lesson, play.answer()
    file, line = parse_place(play, place)
    if not lesson.locations:
        raise BugkataError(
            tr(
                "This edition of {id} does not know its bugs' lines. Ask for a new one.",
                id=lesson.id,
            )
        )
    if file not in answer:
        raise BugkataError(tr("{file} is missing.", file=play.folder.path / file))
    named = judge_line(
        lesson.locations,
        lesson.starter,
        answer,
        file,
        line,
        located=play.state.located,
        fixed=report.fixed,
    )
    before, after = play.game.log.record(
        lambda now: prices.locate(play.pricing, now, named.bug, named.place, named.is_open)
    )
    report.located = after.of(lesson.id).located
    cost = after.of(lesson.id).spent - before.of(lesson.id).spent
    return Guess(file, line, named.source, named.bug, cost, prices.reward(before, after))


def parse_place(play: Play, place: str) -> tuple[str, int]:
    """The lesson's file and the line. A lesson of one file needs only the line."""
    play.kind.require("locate", play.lesson.id)
    names = play.lesson.files_to_edit
    found = re.fullmatch(r"(?:(.+?)\s*[:\s]\s*)?([0-9]{1,9})(?::[0-9]+)?", place.strip())
    if not found or not (found[1] or len(names) == 1):
        raise BugkataError(tr("Name a file and a line, such as {file}:12", file=names[0]))
    given = found[1] or names[0]
    path = (current_folder() / os.path.expanduser(given)).resolve()
    wanted = given.replace("\\", "/").casefold()
    for fits in (
        [name for name in play.lesson.starter if (play.folder.path / name).resolve() == path],
        [name for name in play.lesson.starter if name.casefold() in (wanted, f"{wanted}.py")],
        [name for name in play.lesson.starter if name.casefold().endswith(f"/{wanted}")],
    ):
        if len(fits) == 1:
            return fits[0], int(found[2])
    offered = get_close_matches(given, names, 8, 0) if play.lesson.is_large else list(names)
    raise BugkataError(
        tr(
            "{file} is not one file of {id}. Choose from: {names}",
            file=given,
            id=play.lesson.id,
            names=", ".join(offered) + ", …" * (len(offered) < len(names)),
        )
    )
