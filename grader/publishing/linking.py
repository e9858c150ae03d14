"""Where a lesson's links lead on the site, and the files that they bring along."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

from grader.core.errors import Problem, unreadable
from grader.core.files import is_litter
from grader.core.language import tr
from grader.core.lesson import Lesson
from grader.publishing.outline import Outline

_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PROSE = re.compile(r"lesson(\.[\w-]+)?\.md", re.IGNORECASE)
# The starter's own files still hold the hints, and lesson.md the Debrief.
_PRIVATE = ("solution", "starter", "checks/hidden", "lesson.md")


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
        if not address or address.startswith(("#", "?")) or _ELSEWHERE.match(address):
            return address
        location, mark, fragment = address.partition("#")
        written = unquote(location.partition("?")[0]).replace("\0", "")
        # Symbolic links are followed first: what counts is the file that would be published.
        target = Path(os.path.realpath(self._folder / written))
        folder = target.parent if _PROSE.fullmatch(target.name) else target
        if entry := self._outline.by_folder.get(folder):
            return f"../../{entry.url}{mark}{fragment}"
        name = self._attach(target, address)
        return name and f"{quote(name)}{mark}{fragment}"

    def _attach(self, target: Path, address: str) -> str | None:
        if not target.is_relative_to(self._folder):
            cause = tr("The link to {link} leads out of the lesson's folder.", link=address)
            remedy = tr("Move the file into the folder, or give a full web address.")
        elif self._is_private(target):
            cause = tr("The link to {link} leads to a file that is never published.", link=address)
            remedy = tr("Remove the link, or link to a copy beside lesson.md.")
        elif not os.path.isfile(target):
            cause = tr("The link to {link} leads to no file.", link=address)
            remedy = tr("Correct the link, or add the file.")
        else:
            # In a folder of their own, so that none can take the place of the page.
            name = f"files/{target.relative_to(self._folder).as_posix()}"
            try:
                self.files[name] = target.read_bytes()
                return name
            except OSError as error:
                fault = unreadable(error, target)
                cause = tr("The link to {link} is left out.", link=address) + f" {fault.cause}"
                remedy = fault.remedy
        self._warn(cause, remedy, address)
        return None

    def _is_private(self, target: Path) -> bool:
        # Many file systems ignore case.
        folded = Path(str(target).casefold())
        return any(map(is_litter, target.relative_to(self._folder).parts)) or any(
            folded.is_relative_to(os.path.realpath(self._folder / name).casefold())
            for name in _PRIVATE
        )

    def _warn(self, cause: str, remedy: str, address: str) -> None:
        lines = enumerate(self._lesson.prose.text.split("\n"), 1)
        line = next((number for number, text in lines if address in text), None)
        problem = Problem(cause, remedy, self._lesson.path / "lesson.md", line, "warning")
        if problem not in self.problems:
            self.problems.append(problem)
