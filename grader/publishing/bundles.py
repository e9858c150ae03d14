"""What the page needs to run each lesson's checks. It is the same in every language."""

import base64
from dataclasses import dataclass, field
from functools import cache

from grader.core.errors import BugkataError, LessonError, Problem
from grader.core.files import Files
from grader.core.language import tr
from grader.core.lesson import Lesson
from grader.core.report import Json
from grader.publishing.archives import Archive, package_archives
from grader.runner.grading import Grader
from grader.runner.pool import in_parallel
from grader.runner.running import Runner
from grader.runner.suite import Suite

_NOT_IN_A_BROWSER = ("subprocess", "multiprocessing", "socketserver", "http.server", "tkinter")


@dataclass
class Bundle:
    data: Json | None = None
    """None for a lesson that cannot run in a browser."""
    archives: list[Archive] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def bundle_lessons(lessons: list[Lesson]) -> dict[str, Bundle]:
    """Checks run only for lessons that have changed since they last ran on this machine."""
    archives_of = cache(package_archives)

    def bundle(runner: Runner, lesson: Lesson) -> Bundle:
        suite = Suite.of(lesson)
        if not lesson.browser or any(name.startswith(_NOT_IN_A_BROWSER) for name in suite.preload):
            return Bundle()
        try:
            key = None if lesson.is_chapter else vars(Grader(lesson, runner).key)
            archives = [each for name in lesson.requires for each in archives_of(name)]
        except LessonError as error:
            return Bundle(problems=error.problems)
        except BugkataError as error:
            remedy = tr("Its page will send visitors to the terminal.")
            path = lesson.path / "lesson.toml"
            return Bundle(problems=[Problem(str(error), remedy, path, None, "warning")])
        data = {
            "lesson": lesson.id,
            "starter": _encoded(lesson.starter),
            "checks": _encoded(suite.checks),
            "key": key,
            "timeout": lesson.timeout,
            "forbid": lesson.forbid,
            "without_imports": suite.without_imports,
            "preload": suite.preload,
        }
        return Bundle(data, archives)

    bundles = in_parallel(bundle, lessons)
    return {lesson.id: each for lesson, each in zip(lessons, bundles, strict=True)}


def _encoded(files: Files) -> dict[str, str]:
    return {name: base64.b64encode(data).decode() for name, data in files.items()}
