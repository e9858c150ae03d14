"""Finds the broken links in a lesson's prose. Web addresses are not fetched."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from urllib.parse import unquote

import markdown

from grader.core.errors import Problem
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.lessons.links import link_fault, link_target, linked_folder
from grader.core.lessons.prose import Anchors
from grader.core.text.language import tr

_HEADING = re.compile("h[1-6]")


class _Page(HTMLParser):
    """The addresses that some HTML links to, and the anchors of its headings."""

    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []
        self.anchors = Anchors()
        self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.addresses += [(text or "").strip() for name, text in attrs if name in ("href", "src")]
        if _HEADING.fullmatch(tag):
            self._text = ""

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if _HEADING.fullmatch(tag):
            self.anchors.take(self._text)


def link_problems(lesson: Lesson) -> Iterator[Problem]:
    prose, folder = lesson.prose, lesson.path.resolve()
    code = {n for block in prose.code_blocks() for n in range(block.first, block.last + 1)}
    lines = ["" if n in code else line for n, line in enumerate(prose.text.split("\n"), 1)]
    page = _Page()
    page.feed(markdown.markdown("\n".join(lines), extensions=["tables"]))
    headings = page.anchors.taken
    for address in dict.fromkeys(page.addresses):
        target = link_target(folder, address)
        fault = None
        if target and not is_lesson_folder(linked_folder(target)):
            fault = link_fault(folder, target, address)
        elif not address or (address[0] == "#" and unquote(address[1:]) not in headings):
            cause = tr("The link to {link} leads to no heading.", link=address or "()")
            fault = (
                cause,
                tr("Use one of: {names}.", names=", ".join(f"#{h}" for h in sorted(headings))),
            )
        if fault:
            line = next((n for n, text in enumerate(lines, 1) if (address or "]()") in text), None)
            cause = tr("Broken link.") + f" {fault[0]}"
            yield Problem(cause, fault[1], lesson.path / lesson.prose_file, line)
