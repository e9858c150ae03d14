"""Where a lesson's links lead on the site, and the files that they bring along."""

from pathlib import Path
from urllib.parse import quote

from grader.core.errors import Problem, unreadable
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.lessons.links import link_fault, link_target, linked_folder
from grader.core.text.language import tr
from grader.markup.document import rendered, rendering_problems
from grader.publishing.addresses import content_name
from grader.publishing.outline import Outline


class Links:
    """The links of one lesson's page."""

    def __init__(self, lesson: Lesson, outline: Outline) -> None:
        self.files: dict[str, bytes] = {}
        """What to publish beside the page."""
        self.problems = rendering_problems(lesson)
        """What the prose cannot show; and, as each is met, the links that are dropped."""
        self._lesson = lesson
        self._outline = outline
        self._folder = lesson.path.resolve()

    def relink(self, address: str) -> str | None:
        address = address.strip()
        target = link_target(self._folder, address)
        if target is None:
            return address
        fragment = "".join(address.partition("#")[1:])
        if entry := self._outline.by_folder.get(linked_folder(target)):
            return f"../../{entry.url}{fragment}"
        unreleased = (each for track in self._outline.course.unreleased for each in track.folders)
        if linked_folder(target) in map(Path.resolve, unreleased):
            cause = tr("The link to {link} is left out.", link=address)
            self._warn(cause, tr("It comes back when that lesson is released."), address)
            return None
        if not target.is_relative_to(self._folder) and is_lesson_folder(linked_folder(target)):
            cause = tr("The link to {link} is left out, as that lesson has no page.", link=address)
            self._warn(cause, tr("The link works in a build that has that lesson."), address)
            return None
        name = self._attach(target, address)
        return name and f"{quote(name)}{fragment}"

    def _attach(self, target: Path, address: str) -> str | None:
        fault = link_fault(self._folder, target, address)
        if fault is None:
            try:
                data = target.read_bytes()
                # Named by its content, so that no cache can serve a former version.
                name = f"files/{content_name(data)}/{target.name}"
                self.files[name] = data
                return name
            except OSError as error:
                problem = unreadable(error, target)
                cause = tr("The link to {link} is left out.", link=address) + f" {problem.cause}"
                fault = cause, problem.remedy
        self._warn(*fault, address)
        return None

    def _warn(self, cause: str, remedy: str, address: str) -> None:
        links = rendered(self._lesson.prose).links
        line = next((each.line for each in links if each.address == address), None)
        problem = Problem(
            cause, remedy, self._lesson.path / self._lesson.prose_file, line, "warning"
        )
        if problem not in self.problems:
            self.problems.append(problem)
