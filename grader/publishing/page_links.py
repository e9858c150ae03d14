"""Where a lesson's links lead on the site, and the files that they bring along."""

from pathlib import Path
from urllib.parse import quote

from grader.core.errors import Problem, unreadable
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.links import link_fault, link_target, linked_folder
from grader.core.text.language import tr
from grader.publishing.outline import Outline


class Links:
    """The links of one lesson's page."""

    def __init__(self, lesson: Lesson, outline: Outline) -> None:
        self.files: dict[str, bytes] = {}
        """What to publish beside the page."""
        self.problems: list[Problem] = []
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
        name = self._attach(target, address)
        return name and f"{quote(name)}{fragment}"

    def _attach(self, target: Path, address: str) -> str | None:
        fault = link_fault(self._folder, target, address)
        if fault is None:
            # In a folder of their own, so that none can take the place of the page.
            name = f"files/{target.relative_to(self._folder).as_posix()}"
            try:
                self.files[name] = target.read_bytes()
                return name
            except OSError as error:
                problem = unreadable(error, target)
                cause = tr("The link to {link} is left out.", link=address) + f" {problem.cause}"
                fault = cause, problem.remedy
        self._warn(*fault, address)
        return None

    def _warn(self, cause: str, remedy: str, address: str) -> None:
        lines = enumerate(self._lesson.prose.text.split("\n"), 1)
        line = next((number for number, text in lines if address in text), None)
        problem = Problem(
            cause, remedy, self._lesson.path / self._lesson.prose_file, line, "warning"
        )
        if problem not in self.problems:
            self.problems.append(problem)
