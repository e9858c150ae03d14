"""The packages that a lesson requires, and whether they are installed."""

import importlib.util
import os
import re
import shlex
import shutil
import sys

from grader.core.errors import BugkataError
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.requirements import distribution_name, import_name
from grader.core.text.language import tr


def missing_packages(lesson: Lesson) -> list[str]:
    return [each for each in lesson.requires if not _is_installed(each)]


def has_pip() -> bool:
    return importlib.util.find_spec("pip") is not None


def install_command(requirements: list[str]) -> str:
    """What to type to install them where this bugkata finds them. It may take two lines."""
    with_pip = _for_shell(sys.executable, "-m", "pip", "install", *requirements)
    if has_pip():
        return with_pip
    if shutil.which("uv"):
        return _for_shell("uv", "pip", "install", "--python", sys.executable, *requirements)
    # No separator but a new line means the same to every shell.
    return f"{_for_shell(sys.executable, '-m', 'ensurepip')}\n  {with_pip}"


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


def _for_shell(*words: str) -> str:
    # Git Bash sets MSYSTEM.
    if sys.platform != "win32" or "MSYSTEM" in os.environ:
        return shlex.join(words)
    line = " ".join(f'"{word}"' if re.search(r"[^\w./\\:-]", word) else word for word in words)
    # PowerShell runs a quoted program only after "&", which cmd refuses. Only cmd sets PROMPT.
    return f"& {line}" if line.startswith('"') and "PROMPT" not in os.environ else line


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
