"""New courses, tracks, lessons and chapters that verify as they stand."""

import re
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import Files, write_files
from grader.core.lessons.course import read_course
from grader.core.lessons.lesson import is_valid_id, without_number
from grader.core.lessons.settings import toml_text
from grader.core.text.language import tr
from grader.forge.case_write_up import as_a_case
from grader.runner.runner import Runner

_STARTER = '''\
"""Marks for a spelling test."""


def average(marks: list[int]) -> float:
    """The mean mark, or 0 if there are none."""
    if not marks:
        return 0
    # BUG 1: the division drops the fraction
    # hint: -5 xp Work out the average of 7 and 8 by hand, then ask average().
    # hint: -10 xp Python has two division operators.
    # hint: -15 xp Divide with / and not with //.
    return sum(marks) // len(marks)
'''
_CHECKS = """\
from marks import average


def test_the_average_keeps_its_fraction():
    assert average([7, 8]) == 7.5


def test_no_marks_average_zero():
    assert average([]) == 0
"""
_SEALED_CHECKS = """\
from marks import average


def test_the_average_of_two_marks_lies_midway(rng):
    low = rng.randint(0, 1000)
    assert average([low, low + 1]) == low + 0.5
"""
_SETTINGS = 'xp = {xp}\ndifficulty = "easy"\nminutes = 5\n'
_LOCATING_HINT = "    # hint: -5 xp Look at the last line of average().\n"
_REPRODUCING_HINT = "    # hint: -5 xp Test two marks whose average is no whole number.\n"
_STORY = """\
Professor Quill marks a spelling test every Friday. The class average always comes out as a whole
number, which seems too tidy to be true.

## Think about it

What is the smallest list of marks that shows the problem?

## Debrief

`//` rounds the result down to a whole number, while `/` keeps the fraction.
"""
_CHAPTER = """\
Open with the question that this chapter answers.

## Key concepts

A `python` block followed by an `output` block is an example, which `bugkata verify` runs:

```python
print(7 / 2, 7 // 2)
```

```output
3.5 3
```
"""


def new_course(path: Path, title: str | None = None) -> Path:
    """Make a course with one track. Returns the folder of its first lesson."""
    if (path / "course.toml").exists() or path.is_file():
        raise _taken(path)
    lesson = new_track(path / "basics")
    title = title or _title_from(path.resolve().name)
    write_files(path, {"course.toml": f"format = 1\ntitle = {toml_text(title)}\n".encode()})
    return lesson


def new_track(path: Path) -> Path:
    """Make a track with one lesson. Returns that lesson's folder."""
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise _taken(path)
    return new_lesson(path / f"01-{without_number(path.name)}-1")


def new_lesson(path: Path, title: str | None = None, content: Files | None = None) -> Path:
    """Make an exercise from `content`, or a sample. Returns its folder, which may get a number."""
    return _create(path, title, _SETTINGS.format(xp=100), content or _sample())


def new_case(path: Path, title: str | None = None, content: Files | None = None) -> Path:
    """Make a case from the `content` of an exercise, or a sample."""
    if content:
        with Runner() as runner:
            files = as_a_case({**content, "lesson.toml": b'title = "Trial"'}, runner)
        del files["lesson.toml"]
    else:
        files = _sample()
        files["checks/sealed/test_marks.py"] = files.pop("checks/test_marks.py")
        starter = re.sub(r" *# hint: -5 .*\n", _REPRODUCING_HINT + _LOCATING_HINT, _STARTER)
        files["starter/marks.py"] = starter.encode()
    return _create(path, title, 'kind = "case"\n' + _SETTINGS.format(xp=150), files)


def _sample() -> dict[str, bytes]:
    solution = re.sub(r" *# (BUG|hint).*\n", "", _STARTER).replace("//", "/")
    return {
        "lesson.md": _STORY.encode(),
        "starter/marks.py": _STARTER.encode(),
        "solution/marks.py": solution.encode(),
        "checks/test_marks.py": _CHECKS.encode(),
        "checks/sealed/test_promises.py": _SEALED_CHECKS.encode(),
    }


def new_chapter(path: Path, title: str | None = None) -> Path:
    return _create(path, title, 'kind = "chapter"\nxp = 50\n', {"lesson.md": _CHAPTER.encode()})


def require_free(path: Path) -> str:
    """Refuse a place where no lesson can be made. Returns the id that it would have."""
    lesson_id = without_number(path.resolve().name)
    if not is_valid_id(lesson_id):
        raise BugkataError(
            tr("{name} cannot be an id. Use letters, digits and dashes.", name=repr(lesson_id))
        )
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise _taken(path)
    return lesson_id


def _create(path: Path, title: str | None, settings: str, content: Files) -> Path:
    lesson_id = require_free(path)
    root = path.resolve().parent.parent
    if (root / "course.toml").is_file():
        for lesson, _ in read_course(root)[0].read_lessons():
            if lesson.id.casefold() == lesson_id.casefold():
                raise BugkataError(
                    tr(
                        "{path} already has the id {id}. Choose another.",
                        path=lesson.path,
                        id=lesson_id,
                    )
                )
        if path.name == lesson_id and not path.exists():
            numbers = [re.match(r"\d*", each.name) for each in path.parent.glob("*")]
            last = max((int(found[0]) for found in numbers if found and found[0]), default=0)
            path = path.with_name(f"{last + 1:02}-{lesson_id}")
    # The id is written down, so that renaming the folder costs no learner their progress.
    head = f"id = {toml_text(lesson_id)}\ntitle = {toml_text(title or _title_from(lesson_id))}\n"
    write_files(path, {"lesson.toml": (head + settings).encode(), **content})
    return path


def _title_from(name: str) -> str:
    return re.sub(r"[-_]+", " ", name).capitalize()


def _taken(path: Path) -> BugkataError:
    return BugkataError(
        tr("{path} already exists, and is left as it is. Choose another.", path=path)
    )
