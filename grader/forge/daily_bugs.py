"""The calendar of daily bugs, each one tried beforehand in a code base of the built-in course."""

import json
from dataclasses import dataclass, fields
from datetime import date
from pathlib import Path

from grader.core.checks.report import Run
from grader.core.errors import BugkataError
from grader.core.files import Files, read_files
from grader.core.lessons.course import bundled
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode, split_lines
from grader.core.text.language import tr
from grader.forge.mutants import Mutant
from grader.forge.patterns.catalogue import PATTERNS
from grader.forge.trials import Planted

CALENDAR = "daily.jsonl"


@dataclass(frozen=True)
class DailyBug:
    base: str
    """The code base's folder, from the course's."""
    file: str
    function: str
    pattern: str
    line: int
    right: str
    wrong: str
    """The whole lines from `line` on, without the bug and with it."""
    test: str
    """The one that its report is made from."""

    def planted_in(self, code: Files) -> Planted:
        lines = split_lines(decode(code.get(self.file, b"")).text)
        head, tail = "".join(lines[: self.line - 1]), "".join(lines[self.line - 1 :])
        if not tail or not tail.startswith(self.right):
            raise _damaged(Path(self.base, "code", self.file))
        source = head + self.wrong + tail.removeprefix(self.right)
        mutant = Mutant(self.pattern, self.line, self.function, source, self.right, self.wrong)
        return Planted(self.file, mutant, frozenset([self.test]), Run())


def read_calendar() -> list[DailyBug]:
    path = bundled("exercises") / CALENDAR
    try:
        lines = path.read_bytes().splitlines()
        calendar = [DailyBug(**json.loads(line)) for line in lines if line.strip()]
    except (FileNotFoundError, ValueError, TypeError) as error:
        raise _damaged(path) from error
    if not calendar or not all(map(_is_well_formed, calendar)):
        raise _damaged(path)
    return calendar


def _is_well_formed(bug: DailyBug) -> bool:
    has_its_types = all(type(getattr(bug, each.name)) is each.type for each in fields(bug))
    return has_its_types and bug.line > 0 and bug.pattern in PATTERNS


def bug_of(day: date) -> DailyBug:
    calendar = read_calendar()
    return calendar[day.toordinal() % len(calendar)]


def code_base(name: str) -> Lesson:
    """A case with no bug in it yet."""
    folder = bundled("exercises") / name
    code = read_files(folder / "code")
    return Lesson(
        "daily",
        "",
        folder,
        kind="case",
        starter=code,
        solution=code,
        checks=read_files(folder / "checks"),
        sealed_prefix="",
        is_project=True,
    )


def _damaged(path: Path) -> BugkataError:
    return BugkataError(
        tr(
            "There is no daily case, as {path} is missing or has been changed. Install bugkata "
            "again.",
            path=path,
        )
    )
