"""A lesson's checks, ready to run on any number of submissions."""

import importlib.util
import re
import sys
from dataclasses import dataclass, field

from grader.core.checks.check_files import (
    checks_without_imports,
    imported_modules,
    top_level_modules,
)
from grader.core.errors import BugkataError
from grader.core.files import Files, python_sources
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr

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
        libraries = {*sys.stdlib_module_names, *map(_import_name, lesson.requires)}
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


def missing_packages(lesson: Lesson) -> list[str]:
    return [each for each in lesson.requires if not _is_installed(each)]


def install_command(requirements: list[str]) -> str:
    words = [sys.executable, "-m", "pip", "install", *requirements]
    return " ".join(f'"{word}"' if re.search(r"[^\w./\\:-]", word) else word for word in words)


def require_packages(lesson: Lesson) -> None:
    if missing := missing_packages(lesson):
        raise BugkataError(
            tr(
                "The lesson {id} needs {packages}. Install it with:\n  {command}",
                id=lesson.id,
                packages=", ".join(missing),
                command=install_command(missing),
            )
        )


def _distribution(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def _import_name(requirement: str) -> str:
    return re.sub(r"[-.]", "_", _distribution(requirement)).lower()


def _is_installed(requirement: str) -> bool:
    name = _distribution(requirement)
    if name == requirement and importlib.util.find_spec(_import_name(name)):
        return True
    from importlib import metadata

    from packaging.requirements import InvalidRequirement, Requirement

    try:
        return Requirement(requirement).specifier.contains(metadata.version(name), prereleases=True)
    except (metadata.PackageNotFoundError, InvalidRequirement):
        return False
