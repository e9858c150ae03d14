"""What the page needs to run each lesson's checks. It is the same in every language."""

import re
from dataclasses import dataclass, field
from functools import cache

from grader.core.checks.report import Json
from grader.core.errors import BugkataError, LessonError, Problem
from grader.core.files import python_sources, top_level_modules
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.imports import imported_names
from grader.core.text.language import tr
from grader.publishing.archives import Archive, package_archives
from grader.runner.lesson_grader import Grader
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

_NOT_IN_A_BROWSER = re.compile(
    r"(subprocess|multiprocessing|socketserver|http\.server|tkinter|turtle)(\.|$)"
)


@dataclass
class Bundle:
    data: Json | None = None
    """None for a lesson that cannot run in a browser."""
    archives: list[Archive] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def bundle_lessons(lessons: list[Lesson]) -> dict[str, Bundle]:
    """A bundle for each lesson, by id. Checks run only for lessons that have changed."""
    archives_of = cache(package_archives)

    def bundle(runner: Runner, lesson: Lesson) -> Bundle:
        if not _suits_a_browser(lesson):
            return Bundle()
        kind = kind_of(lesson)
        try:
            key = vars(Grader(lesson, runner).key) if kind.allows("check") else None
            archives = [each for name in lesson.requires for each in archives_of(name)]
        except LessonError as error:
            return Bundle(problems=error.problems)
        except BugkataError as error:
            remedy = tr("Its page will send visitors to the terminal.")
            path = lesson.path / "lesson.toml"
            return Bundle(problems=[Problem(str(error), remedy, path, None, "warning")])
        data = {"lesson": lesson.id, "kind": kind.name, "key": key, **kind.suite(lesson).to_json()}
        return Bundle(data, archives)

    bundles = in_parallel(bundle, lessons)
    return {lesson.id: each for lesson, each in zip(lessons, bundles, strict=True)}


def _suits_a_browser(lesson: Lesson) -> bool:
    folders = (lesson.starter, lesson.solution, lesson.shipped_checks)
    own = top_level_modules([name for files in folders for name in files])
    return lesson.browser and not any(
        _NOT_IN_A_BROWSER.match(module) and module.partition(".")[0] not in own
        for files in folders
        for source in python_sources(files).values()
        for module in imported_names(source)
    )
