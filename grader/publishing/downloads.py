"""What a visitor downloads to play in a terminal: bugkata itself, and the course.

bugkata is in no package index, so the site carries the copy that built it.
"""

import base64
import csv
import hashlib
import io
import re
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata

from grader.core.files import fingerprint, read_files
from grader.core.lessons.course import LANGUAGE_CODE, bundled
from grader.core.lessons.edition import shareable_files
from grader.core.lessons.lesson import HIDDEN, HISTORY, PACKED_KEY
from grader.core.lessons.release import Release
from grader.publishing.addresses import content_name
from grader.publishing.archives import kept_zip, zip_of
from grader.publishing.build_cache import own_files
from grader.publishing.outline import Outline

FOLDER = "download/"
# An author's notes and the like may lie in a lesson's folder too.
_PLAYED = re.compile(
    rf"(starter|solution|checks)/.*|lesson(\.{LANGUAGE_CODE.pattern})?\.(md|toml)"
    rf"|{re.escape(PACKED_KEY)}|{re.escape(HISTORY)}"
)
_WHEEL = "Wheel-Version: 1.0\nGenerator: bugkata\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@dataclass(frozen=True)
class Downloads:
    wheel: str = ""
    """Its file's name. Empty where bugkata runs without being installed."""
    course: str = ""
    """Likewise. Empty for the built-in course, which is in the wheel."""
    files: dict[str, bytes] = field(default_factory=dict)


def downloads_of(outline: Outline, is_built_in: bool, release: Release) -> Downloads:
    wheel, data = _own_wheel()
    files = {FOLDER + wheel: data} if wheel else {}
    if is_built_in:
        return Downloads(wheel, "", files)
    root = outline.course.path
    course = {**release.settings_files(), **release.terms_files()}
    for entry in outline.entries:
        folder = entry.lesson.path.relative_to(root).as_posix()
        shareable = shareable_files(entry.lesson).items()
        course |= {f"{folder}/{name}": each for name, each in shareable if _PLAYED.fullmatch(name)}
    # A file's name need not be valid Unicode.
    data = zip_of({name.encode(errors="replace").decode(): each for name, each in course.items()})
    name = f"course-{content_name(data)}.zip"
    return Downloads(wheel, name, files | {FOLDER + name: data})


@cache
def _own_wheel() -> tuple[str, bytes]:
    try:
        installed = metadata.distribution("bugkata")
    except metadata.PackageNotFoundError:
        return "", b""
    about = f"bugkata-{installed.version}.dist-info"
    files = dict(own_files())
    for name, data in read_files(bundled("exercises")).items():
        if f"/checks/{HIDDEN}" not in name.casefold():
            files[f"grader/_data/exercises/{name}"] = data
    for name in ("METADATA", "entry_points.txt"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    # A build tag starts with a digit. With it, a second download does not get another name.
    tag = f"0{fingerprint(files)[:11]}"
    files[f"{about}/WHEEL"] = f"{_WHEEL}Build: {tag}\n".encode()
    record = io.StringIO()
    rows = [(name, _digest(data), len(data)) for name, data in sorted(files.items())]
    csv.writer(record, lineterminator="\n").writerows([*rows, (f"{about}/RECORD", "", "")])
    files[f"{about}/RECORD"] = record.getvalue().encode()
    name = f"bugkata-{installed.version}-{tag}-py3-none-any.whl"
    return name, kept_zip(name, files)


def _digest(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
