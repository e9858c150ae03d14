"""A lesson's checks, ready to run on any number of submissions."""

import sys
from dataclasses import dataclass, field

from grader.core.checks.check_files import checks_without_imports
from grader.core.files import Files, python_sources, top_level_modules
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.requirements import import_name
from grader.core.text.imports import imported_modules

# Importing these does more than define names.
_NEVER_PRELOADED = {"antigravity", "this", "__main__", "readline", "tkinter", "turtle", "idlelib"}


@dataclass(frozen=True)
class Suite:
    checks: Files
    timeout: float
    without_imports: list[str]
    preload: list[str]
    forbid: tuple[str, ...] = ()
    starter: Files = field(default_factory=dict)
    collect_ahead: bool = False

    @classmethod
    def of(cls, lesson: Lesson, hidden: bool = False) -> "Suite":
        checks = lesson.checks if hidden else lesson.visible_checks
        sources = [*python_sources(checks).values(), *python_sources(lesson.starter).values()]
        libraries = {*sys.stdlib_module_names, *map(import_name, lesson.requires)}
        libraries -= _NEVER_PRELOADED | top_level_modules([*lesson.starter, *checks])
        imported = {module for source in sources for module in imported_modules(source)}
        return cls(
            checks,
            lesson.timeout,
            checks_without_imports(checks, lesson.starter),
            sorted(module for module in imported if module.partition(".")[0] in libraries),
            lesson.forbid,
            lesson.starter,
        )
