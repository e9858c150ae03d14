"""Finds the submissions in what an instructor names, and the lesson's files in each."""

from collections.abc import Iterable
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import is_litter, walk_files
from grader.core.language import tr
from grader.core.lesson import Lesson
from grader.runner.grading import read_answer, read_bounded


def find_submissions(lesson: Lesson, paths: Iterable[Path]) -> list[Path]:
    found = []
    for path in paths:
        if path.suffix.lower() == ".zip" and path.is_file():
            raise BugkataError(tr("{path} is a zip. Unpack it, and name the folder.", path=path))
        if not _holds_several(lesson, path):
            found.append(path)
            continue
        inside = list(filter(_is_submission, _contents(path)))
        if not inside:
            raise BugkataError(
                tr("{path} holds no submission. Each is a .py file or a subfolder.", path=path)
            )
        found += inside
    return list(dict.fromkeys(found))


def left_out(lesson: Lesson, paths: Iterable[Path]) -> list[Path]:
    """Files among the submissions that get no verdict, such as a notebook or `answer.py.txt`."""
    folders = [path for path in paths if _holds_several(lesson, path)]
    return [each for path in folders for each in _contents(path) if not _is_submission(each)]


def read_submission(lesson: Lesson, path: Path) -> tuple[dict[str, bytes], list[str]]:
    """The lesson's files under the lesson's names, and the names of other files."""
    code = _code_names(lesson)
    if not path.is_dir():
        name = code[0] if len(code) == 1 else path.name
        return {name: read_bounded(path)}, []
    files, others = read_answer(lesson, path)
    if files.keys().isdisjoint(code):
        candidates = [name for name, _ in walk_files(path) if name.endswith(".py")]
        # Unpacking often leaves the answer a folder or two down.
        nested = [name.removesuffix(code[0]) for name in candidates if name.endswith(f"/{code[0]}")]
        if len(nested) == 1:
            return read_answer(lesson, path / nested[0])
        namesakes = [name for name in candidates if Path(name).name == Path(code[0]).name]
        if len(code) == len(chosen := namesakes or candidates) == 1:
            files[code[0]] = read_bounded(path / chosen[0])
    return files, others


def _holds_several(lesson: Lesson, path: Path) -> bool:
    code = _code_names(lesson)
    is_one_answer = len(code) > 1 and all((path / name).is_file() for name in code)
    return path.is_dir() and not is_one_answer


def _contents(folder: Path) -> list[Path]:
    return [each for each in sorted(folder.iterdir()) if not is_litter(each.name)]


def _is_submission(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".py"


def _code_names(lesson: Lesson) -> list[str]:
    return [name for name in lesson.starter if name.endswith(".py")]
