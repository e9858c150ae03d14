"""A folder that bugkata makes, and only for that reason may replace the content of."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import Files, write_files
from grader.core.text.language import tr

# What publishing it with git or on GitHub Pages adds.
_KEPT = (".git", "CNAME")
_NOTICE = "bugkata made this folder. Each build replaces all that is in it but .git and CNAME.\n"


def check_output(out: Path, marker: str, source: Path, lessons: Iterable[Path]) -> None:
    """Refuse a place where a build from `source` could destroy or change somebody's files."""
    place = Path(os.path.realpath(out))
    if source.resolve().is_relative_to(place):
        cause = tr("{path} holds the course itself.", path=out)
    elif any(place.is_relative_to(lesson.resolve()) for lesson in lessons):
        cause = tr("{path} is part of a lesson.", path=out)
    elif not place.exists():
        return
    elif not place.is_dir():
        cause = tr("{path} is a file.", path=out)
    elif any(place.iterdir()) and not (place / marker).is_file():
        cause = tr("{path} is not empty, and bugkata did not make it.", path=out)
    else:
        return
    raise BugkataError(f"{cause} {tr('Name a new or empty folder with --out.')}")


def replace_content(out: Path, marker: str, files: Files) -> None:
    """Make `files` the content of `out`, or leave it as it was."""
    place = Path(os.path.realpath(out))
    try:
        with contextlib.ExitStack() as undo:
            if not place.exists():
                place.mkdir(parents=True)
                undo.callback(place.rmdir)
            # Marked first, so that the next build accepts what a killed one left.
            if not (place / marker).exists():
                undo.callback((place / marker).unlink, missing_ok=True)
                (place / marker).write_text(_NOTICE, encoding="utf-8")
            # Inside the folder: on the same file system, and its parent may be read-only.
            stage = Path(tempfile.mkdtemp(prefix=".building-", dir=place))
            undo.callback(shutil.rmtree, stage, ignore_errors=True)
            write_files(stage / "new", files)
            (stage / "old").mkdir()
            _move_content(place, stage / "old", undo, but=(*_KEPT, marker, stage.name))
            _move_content(stage / "new", place, undo)
            undo.pop_all()
    except OSError as error:
        raise BugkataError(
            tr(
                "The result cannot be written to {path}: {reason}. "
                "Check that you may write there and that the disk has room, or use --out.",
                path=out,
                reason=error.strerror or error,
            )
        ) from error
    shutil.rmtree(stage, ignore_errors=True)


def _move_content(
    source: Path, target: Path, undo: contextlib.ExitStack, but: tuple[str, ...] = ()
) -> None:
    for name in sorted(os.listdir(source)):
        if name not in but:
            os.rename(source / name, target / name)
            undo.callback(os.rename, target / name, source / name)
