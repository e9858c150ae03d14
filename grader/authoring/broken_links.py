"""Finds the broken links in a lesson's prose. Web addresses are not fetched."""

from collections.abc import Iterator
from urllib.parse import unquote

from grader.core.errors import Problem
from grader.core.lessons.lesson import Lesson, is_lesson_folder
from grader.core.lessons.links import link_fault, link_target, linked_folder
from grader.core.text.language import tr
from grader.markup.document import rendered


def link_problems(lesson: Lesson) -> Iterator[Problem]:
    document, folder = rendered(lesson.prose), lesson.path.resolve()
    # Browsers know the last two on every page.
    anchors = {*document.anchors, "", "top"}
    for address, line in dict.fromkeys((link.address, link.line) for link in document.links):
        target = link_target(folder, address)
        fault = None
        if target and not is_lesson_folder(linked_folder(target)):
            fault = link_fault(folder, target, address)
        elif not address or (address[0] == "#" and unquote(address[1:]) not in anchors):
            cause = tr("The link to {link} leads to no heading.", link=address or "()")
            names = ", ".join(f"#{anchor}" for anchor in sorted(document.anchors))
            fault = cause, tr("Use one of: {names}.", names=names or "#top")
        if fault:
            cause = tr("Broken link.") + f" {fault[0]}"
            yield Problem(cause, fault[1], lesson.path / lesson.prose_file, line)
