"""The files that only a lesson's Debrief shows or links to."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.core.lessons.lesson import HISTORY, PACKED_KEY, Lesson
from grader.core.lessons.links import link_target
from grader.markup.document import rendered

# The lesson needs these, whoever links to them.
_FOLDERS = ("starter/", "checks/")
_FILES = (HISTORY, PACKED_KEY)


def debrief_files(editions: Sequence[Lesson], names: Iterable[str]) -> list[str]:
    """Those of `names`, which are relative to the lesson's folder, in any of its languages."""
    folder = editions[0].path.resolve()
    documents = [rendered(edition.prose) for edition in editions]
    links = [link for each in documents for link in (*each.links, *each.lost_links)]
    secret, public = (
        {_key(link_target(folder, link.address)) for link in links if link.in_debrief == wanted}
        for wanted in (True, False)
    )
    return [
        name
        for name in (names if secret - public else ())
        if not _is_needed(name) and _key((folder / name).resolve()) in secret - public
    ]


def _is_needed(name: str) -> bool:
    is_settings = name.startswith("lesson.") and name.endswith((".md", ".toml"))
    return is_settings or name.startswith(_FOLDERS) or name in _FILES


def _key(path: Path | None) -> str:
    # Many file systems ignore case.
    return str(path).casefold()
