"""Reads a lesson from its folder, and finds all that is wrong with its form."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.core.errors import Problem, require_no_error, unreadable
from grader.core.lessons.code_base import base_of
from grader.core.lessons.kinds import KINDS, kind_of
from grader.core.lessons.lesson import Lesson, is_valid_id, without_number
from grader.core.lessons.other_places import read_other_places
from grader.core.lessons.prose import Prose
from grader.core.lessons.requirements import is_requirement
from grader.core.lessons.settings import Settings, is_count, is_text, is_text_list, toml_text
from grader.core.lessons.translation import Translation, find_translation
from grader.core.text.charsets import decode
from grader.core.text.language import current_language, tr

_KEYS = (
    *("format", "id", "title", "kind", "xp", "difficulty", "minutes", "tags", "timeout"),
    *("requires", "forbid", "browser", "drill", "patterns", "also_at"),
    *("project", "pythonpath", "select", "deselect", "doctest", "base", "shows_tests"),
)


_INNER_FOLDER = re.compile(r"(?!.*\.\.)[\w.][\w./ -]*")


def load_lesson(path: Path, track: str = "") -> Lesson:
    lesson, problems = read_lesson(path, track)
    require_no_error(problems)
    return lesson


def read_lesson(
    path: Path, track: str = "", language: str | None = None
) -> tuple[Lesson, list[Problem]]:
    """As much of the lesson as can be read, and all that is wrong with its form.

    It comes in `language`, by default the user's, as far as it has been translated.
    """
    problems: list[Problem] = []
    settings = Settings(path / "lesson.toml", problems)
    lesson = _read_settings(settings, path, track)
    try:
        if (path / "lesson.md").is_file():
            lesson = replace(lesson, prose=Prose(decode((path / "lesson.md").read_bytes()).text))
        else:
            remedy = tr("Create it, and open with the story: who met which symptom.")
            problems.append(Problem(tr("This file is missing."), remedy, path / "lesson.md"))
        lesson = kind_of(lesson).read(lesson, problems)
        lesson = replace(lesson, other_places=read_other_places(settings, lesson))
        language = current_language() if language is None else language
        if translation := find_translation(path, "lesson", language):
            lesson = translated(lesson, translation)
    except OSError as error:
        problems.append(unreadable(error, path))
    return lesson, problems


def translated(lesson: Lesson, translation: Translation) -> Lesson:
    if translation.prose is not None:
        prose = Prose(translation.prose, original=lesson.prose, withholds=lesson.prose.withholds)
        lesson = replace(lesson, prose=prose, prose_file=translation.prose_path.name)
    bugs = tuple(map(translation.bug, lesson.bugs))
    return replace(lesson, title=translation.text("title") or lesson.title, bugs=bugs)


def _read_settings(settings: Settings, path: Path, track: str) -> Lesson:
    def is_positive(value: Any) -> bool:
        return type(value) in (int, float) and 0 < value <= 3600

    def are_requirements(value: Any) -> bool:
        return is_text_list(value) and all(map(is_requirement, value))

    def are_names(value: Any) -> bool:
        return is_text_list(value) and all(re.fullmatch(r"\w+(\.\w+)*", name) for name in value)

    def are_folders(value: Any) -> bool:
        return is_text_list(value) and all(_INNER_FOLDER.fullmatch(each) for each in value)

    def is_flag(value: Any) -> bool:
        return isinstance(value, bool)

    settings.check_format(1)
    settings.warn_of_unknown(_KEYS)
    folder_id = without_number(path.resolve().name if path.name in ("", "..") else path.name)
    if "id" not in settings.values and not is_valid_id(folder_id):
        cause = tr("The folder's name cannot serve as the lesson's id.")
        settings.complain("id", cause, tr('Add a line such as: id = "my-lesson"'))
    get = settings.get
    kinds = list(KINDS)
    none: list[str] = []
    return Lesson(
        id=get("id", folder_id, is_valid_id, '"letters-digits-and-dashes"'),
        title=settings.title(folder_id),
        path=path,
        track=track,
        kind=get(
            "kind", "exercise", lambda value: value in kinds, " / ".join(map(toml_text, kinds))
        ),
        xp=get("xp", 100, is_count, "100"),
        difficulty=str(get("difficulty", "", lambda v: is_text(v) or is_count(v), '"easy"')),
        minutes=get("minutes", 0, is_positive, "10"),
        tags=tuple(get("tags", none, is_text_list, '["loops", "strings"]')),
        timeout=get("timeout", 2, is_positive, "2"),
        requires=tuple(get("requires", none, are_requirements, '["pydantic"]')),
        forbid=tuple(get("forbid", none, are_names, '["sorted", "sort"]')),
        browser=get("browser", True, is_flag, "false"),
        pattern=get("drill", "", is_text, '"off-by-one"'),
        patterns=tuple(get("patterns", none, is_text_list, '["stale-state", "wrong-unit"]')),
        is_project=get("project", False, is_flag, "true"),
        pythonpath=tuple(get("pythonpath", none, are_folders, '["lib"]')),
        select=tuple(get("select", none, is_text_list, '["tests/test_cart.py"]')),
        deselect=tuple(get("deselect", none, is_text_list, '["tests/test_cart.py::test_slow"]')),
        doctest=get("doctest", False, is_flag, "true"),
        base=base_of(settings),
        shows_tests=get("shows_tests", False, is_flag, "true"),
    )
