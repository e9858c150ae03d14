"""Brings in a new version of the workspace's course, and says what changed."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import fingerprint, read_files
from grader.core.lessons.course import Course, load_course
from grader.core.text.language import tr
from grader.learning.courses import fetch_course, install_course, installed_course
from grader.learning.workspace import Workspace


@dataclass
class Changes:
    """Lists of lesson ids."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def update_course(workspace: Workspace, given: str | None = None) -> Changes:
    """Replace the workspace's copy of the course. The learner's files and log are not touched."""
    source = workspace.course_source
    if not source:
        raise BugkataError(
            tr("This workspace plays the built-in course, which is updated with bugkata itself.")
        )
    stored = workspace.root / source
    with tempfile.TemporaryDirectory(prefix="bugkata-", ignore_cleanup_errors=True) as scratch:
        origin = given or (str(stored) if stored.exists() else source)
        course, source = fetch_course(workspace, origin, Path(scratch))
        new, former = _inventory(course), installed_course(workspace)
        old = _inventory(former) if former else {}
        install_course(workspace, course, source, former)
        if course.is_partial:
            new = _inventory(load_course(workspace.course_copy))
    kept = [id for id in new if id in old]
    return Changes(
        added=[id for id in new if id not in old],
        changed=[id for id in kept if old[id][1] != new[id][1]],
        moved=[id for id in kept if old[id][0] != new[id][0]],
        removed=[id for id in old if id not in new],
    )


def _inventory(course: Course) -> dict[str, tuple[Path, str]]:
    """Where each lesson is, and a fingerprint of all its files."""
    return {
        lesson.id: (lesson.path.relative_to(course.path), fingerprint(read_files(lesson.path)))
        for lesson, _ in course.read_lessons()
    }
