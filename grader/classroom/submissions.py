"""Finds the submissions in what an instructor names, and the lesson's files in each."""

from collections.abc import Iterable
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import is_litter, walk_files
from grader.core.language import tr
from grader.core.lesson import Lesson
from grader.runner.grading import read_answer, read_bounded


def find_submissions(lesson: Lesson, paths: Iterable[Path]) -> list[Path]:
    code = _code_names(lesson)
    found = []
    for path in paths:
        is_one_answer = len(code) > 1 and all((path / name).is_file() for name in code)
        if not path.is_dir() or is_one_answer:
            found.append(path)
            continue
        inside = [
            each
            for each in sorted(path.iterdir())
            if not is_litter(each.name) and (each.is_dir() or each.suffix.lower() == ".py")
        ]
        if not inside:
            raise BugkataError(
                tr("{path} holds no submission. Each is a .py file or a subfolder.", path=path)
            )
        found += inside
    return found


def read_submission(lesson: Lesson, path: Path) -> tuple[dict[str, bytes], list[str]]:
    """The lesson's files under the lesson's names, and the names of other files."""
    code = _code_names(lesson)
    if not path.is_dir():
        name = code[0] if len(code) == 1 else path.name
        return {name: read_bounded(path)}, []
    files, others = read_answer(lesson, path)
    if len(code) == 1 and code[0] not in files:
        candidates = {name: entry for name, entry in walk_files(path) if name.endswith(".py")}
        namesakes = [name for name in candidates if Path(name).name == Path(code[0]).name]
        if len(chosen := namesakes or list(candidates)) == 1:
            files[code[0]] = read_bounded(path / chosen[0])
    return files, others


def _code_names(lesson: Lesson) -> list[str]:
    return [name for name in lesson.starter if name.endswith(".py")]
