"""What the page needs to run each lesson's checks. It is the same in every language."""

import json
import re
import threading
from dataclasses import dataclass, field
from functools import cached_property

from grader.core.checks.report import Json
from grader.core.errors import BugkataError, LessonError, Problem
from grader.core.files import python_sources, top_level_modules
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.imports import imported_names
from grader.core.text.language import tr
from grader.publishing.addresses import addressed
from grader.publishing.archives import Archive, package_archives
from grader.publishing.build_cache import slot_of
from grader.runner.lesson_grader import Grader
from grader.runner.packages import environment_of, missing_packages, plugins_among
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

_NOT_IN_A_BROWSER = re.compile(
    r"(subprocess|multiprocessing|socketserver|http\.server|tkinter|turtle)(\.|$)"
)
# Real code's tests are not written to be quick, and Python in a browser is this much slower.
_SLOWDOWN = 3


@dataclass
class Bundle:
    data: Json | None = None
    """None for a lesson that cannot run in a browser."""
    archives: list[Archive] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @cached_property
    def content(self) -> bytes:
        return json.dumps(self.data).encode()

    @cached_property
    def url(self) -> str | None:
        return (
            addressed(f"lessons/{self.data['lesson']}/bundle.json", self.content)
            if self.data
            else None
        )

    @property
    def packages(self) -> list[str]:
        return list(dict.fromkeys(archive.url for archive in self.archives))


def bundle_lessons(lessons: list[Lesson]) -> dict[str, Bundle]:
    """A bundle for each lesson, by id. Checks run only for lessons that have changed."""
    fetched: dict[tuple[str, str], list[Archive] | BugkataError] = {}
    fetching = threading.Lock()

    def archives_of(requirement: str, environment: str) -> list[Archive]:
        with fetching:
            if (requirement, environment) not in fetched:
                try:
                    fetched[requirement, environment] = package_archives(requirement, environment)
                except BugkataError as error:
                    fetched[requirement, environment] = error
        if isinstance(found := fetched[requirement, environment], BugkataError):
            raise found
        return found

    def bundle(runner: Runner, lesson: Lesson) -> Bundle:
        if not lesson.browser:
            return Bundle()
        try:
            if missing := missing_packages(lesson):
                raise BugkataError(
                    tr(
                        "It needs {packages}. To have that installed apart from your own Python, "
                        "add --yes.",
                        packages=", ".join(missing),
                    )
                )
            environment = environment_of(lesson.requires)
            archives = [each for name in lesson.requires for each in archives_of(name, environment)]
            slot = slot_of(lesson, "bundle", *(archive.url for archive in archives))
            if (data := slot.get()) is None:
                slot.put(data := bundle_data(lesson, runner) if _suits_a_browser(lesson) else {})
        except LessonError as error:
            return Bundle(problems=error.problems)
        except BugkataError as error:
            return for_the_terminal(lesson, str(error))
        return Bundle(data, archives) if data else Bundle()

    bundles = in_parallel(bundle, lessons)
    return {lesson.id: each for lesson, each in zip(lessons, bundles, strict=True)}


def for_the_terminal(lesson: Lesson, cause: str) -> Bundle:
    remedy = tr("Its page will send visitors to the terminal.")
    return Bundle(problems=[Problem(cause, remedy, lesson.path / "lesson.toml", None, "warning")])


def bundle_data(lesson: Lesson, runner: Runner) -> Json:
    kind = kind_of(lesson)
    data = {
        "lesson": lesson.id,
        "kind": kind.name,
        "key": vars(Grader(lesson, runner).key) if kind.allows("check") else None,
        "is_large": lesson.is_large,
        "plugins": plugins_among(lesson.requires, environment_of(lesson.requires)),
        **kind.suite(lesson).to_json(),
        "timeout": lesson.timeout * (_SLOWDOWN if lesson.is_large else 1),
    }
    # As it will come back from the cache.
    return dict(json.loads(json.dumps(data)))


def outside_imports(lesson: Lesson) -> set[str]:
    """All that its code and checks import from elsewhere, dotted in full."""
    folders = (lesson.starter, lesson.solution, lesson.shipped_checks)
    names = [name for files in folders for name in files]
    own = top_level_modules([*names, *(name.rpartition("/")[2] for name in names)])
    own |= {module.partition(".")[0] for module in lesson.modules.values()}
    sources = {source for files in folders for source in python_sources(files).values()}
    imported = {module for source in sources for module in imported_names(source)}
    return {module for module in imported if module.partition(".")[0] not in own}


def _suits_a_browser(lesson: Lesson) -> bool:
    return not any(map(_NOT_IN_A_BROWSER.match, outside_imports(lesson)))
