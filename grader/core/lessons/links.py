"""Where the links in a lesson's prose lead, and which of them cannot be published."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from grader.core.files import is_litter
from grader.core.lessons.lesson import EQUIVALENTS, PACKED_KEY
from grader.core.lessons.terms import ASSIGNMENT
from grader.core.text.language import tr

_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PROSE = re.compile(r"lesson(\.[\w-]+)?\.md", re.IGNORECASE)
_PROSE_OR_HINTS = re.compile(r"lesson(\.md|\.[\w-]+\.(md|toml))", re.IGNORECASE)
# The starter's own files still hold the hints, and the terms may name students.
_PRIVATE = ("solution", "starter", "checks/hidden", EQUIVALENTS, PACKED_KEY, ASSIGNMENT)


def link_target(folder: Path, address: str) -> Path | None:
    """The file that a link names; None for a link within the page, or to the web.

    `folder` is the lesson's, resolved.
    """
    if not address or address.startswith(("#", "?")) or _ELSEWHERE.match(address):
        return None
    written = unquote(address.partition("#")[0].partition("?")[0]).replace("\0", "")
    # Symbolic links are followed first: what counts is the file that would be published.
    return Path(os.path.realpath(folder / written))


def linked_folder(target: Path) -> Path:
    """The lesson folder that a link may mean: it can name the folder or its prose."""
    return target.parent if _PROSE.fullmatch(target.name) else target


def link_fault(folder: Path, target: Path, address: str) -> tuple[str, str] | None:
    """The cause and the remedy, if `target` is not a file that the lesson may publish."""
    if not target.is_relative_to(folder):
        cause = tr("The link to {link} leads out of the lesson's folder.", link=address)
        return cause, tr("Move the file into the folder, or give a full web address.")
    if _is_private(folder, target):
        cause = tr("The link to {link} leads to a file that is never published.", link=address)
        return cause, tr("Remove the link, or link to a copy beside lesson.md.")
    if not os.path.isfile(target):
        cause = tr("The link to {link} leads to no file.", link=address)
        return cause, tr("Correct the link, or add the file.")
    return None


def _is_private(folder: Path, target: Path) -> bool:
    # Many file systems ignore case.
    folded = Path(str(target).casefold())
    return (
        any(map(is_litter, target.relative_to(folder).parts))
        or bool(_PROSE_OR_HINTS.fullmatch(target.name))
        or any(folded.is_relative_to(os.path.realpath(folder / n).casefold()) for n in _PRIVATE)
    )
