"""Brings a course into a workspace from a folder, a zip or a git repository."""

import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

from grader.core.errors import BugkataError, unreadable_zip
from grader.core.files import is_litter, write_files
from grader.core.lessons.code_base import content_of, standalone_files
from grader.core.lessons.course import Course, find_course, load_course
from grader.core.lessons.course_files import settings_files
from grader.core.lessons.terms import ASSIGNMENT
from grader.core.text.language import tr
from grader.learning.log import ProgressLog
from grader.learning.workspace import Workspace
from grader.storage.atomic import finish_replacing, replace_folder

_MOST_UNPACKED_BYTES = 500_000_000


def set_course(workspace: Workspace, given: str) -> None:
    """Make `given` the course of a workspace that has no progress in another."""
    with tempfile.TemporaryDirectory(prefix="bugkata-", ignore_cleanup_errors=True) as scratch:
        course, source = fetch_course(workspace, given, Path(scratch))
        former = installed_course(workspace) if course.is_partial else None
        if former and former.title != load_course(course.path, language="").title:
            former = None
        is_another = not former and source != workspace.course_source
        if is_another and _has_other_progress(workspace, course):
            raise BugkataError(
                tr(
                    "{path} already has progress in another course. "
                    "Give this course its own folder: bugkata init DIR --course COURSE",
                    path=workspace.root,
                )
            )
        install_course(workspace, course, source, former)


def installed_course(workspace: Workspace) -> Course | None:
    """The workspace's copy, untranslated."""
    finish_replacing(workspace.course_copy)
    has_copy = (workspace.course_copy / "course.toml").is_file()
    return load_course(workspace.course_copy, language="") if has_copy else None


def _has_other_progress(workspace: Workspace, course: Course) -> bool:
    """Whether the workspace has progress, none of it in this course or another edition of it."""
    played = ProgressLog(workspace).progress().lessons.keys()
    return bool(played) and played.isdisjoint(lesson.id for lesson, _ in course.read_lessons())


def fetch_course(workspace: Workspace, given: str, scratch: Path) -> tuple[Course, str]:
    """The course, and how to find it again."""
    path = Path(os.path.expanduser(given))
    if re.match(r"\w[\w+.-]+://|[\w.-]+@[\w.-]+:", given):
        return _find(_clone(given, scratch), given), given
    if path.is_dir() and (path / "HEAD").is_file() and (path / "objects").is_dir():
        return _find(_clone(str(path.resolve()), scratch), given), workspace.reference_to(path)
    if path.is_file() and path.name != "course.toml":
        return _find(_unzip(path, scratch), given), workspace.reference_to(path)
    if not path.exists():
        raise BugkataError(
            tr("{path} does not exist. Name a course's folder, zip or git URL.", path=given)
        )
    course = load_course(path)
    return course, workspace.reference_to(course.path)


def unpacked_course(path: Path, scratch: Path) -> Path:
    """The course's folder; for a zip, that of a copy in `scratch`."""
    is_zip = path.is_file() and path.name != "course.toml"
    return _find(_unzip(path, scratch), str(path)).path if is_zip else find_course(path)


def install_course(
    workspace: Workspace, course: Course, source: str, former: Course | None = None
) -> None:
    """The pack of one track is added to the `former` course; any other takes its place."""
    editions = [load_course(course.path, language="")]
    if former and course.is_partial:
        editions.insert(0, _without(former, course))
    with workspace.locked():
        fresh = workspace.state / "course.new"
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir()
        for path in course.path.glob("course*.toml"):
            shutil.copyfile(path, fresh / path.name)
        if len(editions) > 1:
            write_files(fresh, settings_files(editions))
        for edition in editions:
            _copy_tracks(edition, fresh)
        replace_folder(fresh, workspace.course_copy)
        workspace.write(
            "course", {"source": source} | ({"partial": True} if course.is_partial else {})
        )


def _without(former: Course, new: Course) -> Course:
    """`former`, less the lessons that `new` replaces: those of its tracks, and those it has."""
    tracks, ids = {each.id for each in new.tracks}, {each.id for each, _ in new.read_lessons()}
    kept = {
        each.path
        for each, _ in former.read_lessons()
        if each.track not in tracks and each.id not in ids
    }
    left = (replace(t, folders=tuple(filter(kept.__contains__, t.folders))) for t in former.tracks)
    return replace(former, tracks=tuple(left))


def _copy_tracks(course: Course, copy: Path) -> None:
    for track in course.tracks:
        for folder in track.folders:
            _copy_files(folder, copy / folder.relative_to(course.path))
        if track.folders and (terms := course.path / track.id / ASSIGNMENT).is_file():
            shutil.copyfile(terms, copy / track.id / ASSIGNMENT)


def copy_lesson(folder: Path, copy: Path) -> None:
    fresh = copy.with_name(f".{copy.name}.new")
    shutil.rmtree(fresh, ignore_errors=True)
    _copy_files(folder, fresh)
    replace_folder(fresh, copy)


def _copy_files(folder: Path, copy: Path) -> None:
    for name, source in standalone_files(folder).items():
        write_files(copy, {name: content_of(source)})


def _find(folder: Path, given: str) -> Course:
    """Load the course, which archives and repositories often keep a folder or two down."""
    for pattern in ("course.toml", "*/course.toml", "*/exercises/course.toml"):
        for found in sorted(folder.glob(pattern)):
            if not any(map(is_litter, found.relative_to(folder).parts)):
                return load_course(found.parent)
    raise BugkataError(
        tr("{path} holds no course.toml. Ask the course's author for the right one.", path=given)
    )


def _clone(url: str, scratch: Path) -> Path:
    command = ["git", "-c", "protocol.ext.allow=never", "clone", "--quiet", "--depth=1", "--", url]
    try:
        done = subprocess.run([*command, scratch / "clone"], capture_output=True, check=False)
    except FileNotFoundError:
        message = tr("git is not installed. Install it, or download the course as a zip.")
        raise BugkataError(message) from None
    if done.returncode:
        raise BugkataError(
            tr("git could not fetch {url}. Check the address and your access to it.", url=url)
            + f"\n{os.fsdecode(done.stderr).strip()}"
        )
    return scratch / "clone"


def _unzip(path: Path, scratch: Path) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise BugkataError(
                    tr("{path} unpacks to over 500 MB. Ask for a smaller course.", path=path)
                )
            for member in archive.infolist():
                # Windows PowerShell writes backslashes.
                member.filename = member.filename.replace("\\", "/")
            # extractall drops absolute and `..` parts, and makes no links.
            archive.extractall(scratch, archive.infolist())
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise unreadable_zip(error, path) from None
    return scratch
