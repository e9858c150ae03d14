"""The packages that a lesson requires, and whether they are installed."""

import importlib.util
import re
import sys

from grader.core.errors import BugkataError
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.requirements import distribution_name, import_name
from grader.core.text.language import tr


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


def _is_installed(requirement: str) -> bool:
    name = distribution_name(requirement)
    if name == requirement and importlib.util.find_spec(import_name(name)):
        return True
    from importlib import metadata

    from packaging.requirements import InvalidRequirement, Requirement

    try:
        return Requirement(requirement).specifier.contains(metadata.version(name), prereleases=True)
    except (metadata.PackageNotFoundError, InvalidRequirement):
        return False
