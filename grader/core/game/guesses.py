"""A line that the learner names as a bug's."""

from collections.abc import Collection
from typing import NamedTuple

from grader.core.bugs.locations import Locations, bugs_at
from grader.core.files import Files, fingerprint
from grader.core.text.charsets import decode


class NamedLine(NamedTuple):
    source: str
    place: str
    """Stands for the line in the progress log."""
    bug: int | None
    is_open: bool
    """Whether a bug is there that is not yet fixed."""


def judge_line(
    locations: Locations,
    starter: Files,
    answer: Files,
    file: str,
    line: int,
    *,
    located: Collection[int],
    fixed: Collection[int],
) -> NamedLine:
    bugs = bugs_at(locations, starter, answer, file, line)
    # Between two bugs, the line goes to the one that there is most left to do about.
    bug = min(bugs, key=lambda n: (n in located, n in fixed), default=None)
    lines = [text.strip() for text in decode(answer[file]).text.split("\n")]
    place = fingerprint(file, _place_of(lines, line - 1))[:12]
    return NamedLine(lines[line - 1], place, bug, bug is not None and bug not in fixed)


def _place_of(lines: list[str], index: int) -> str:
    """By its text and its neighbours', so that an edit elsewhere does not make it a new guess."""

    def around(at: int) -> list[str]:
        before = next(filter(None, reversed(lines[:at])), "")
        return [before, lines[at], next(filter(None, lines[at + 1 :]), "")]

    twins = [at for at in range(index) if lines[at] == lines[index] and around(at) == around(index)]
    return ascii([*around(index), len(twins)])
