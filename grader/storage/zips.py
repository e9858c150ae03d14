"""Writes the zips that bugkata makes: packs, hand-ins and autograders."""

import contextlib
import io
import time
from collections.abc import Collection
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.files import Files
from grader.core.text.language import tr
from grader.storage.atomic import write_atomically

_UNIX = 3


def write_zip(path: Path, files: Files, marker: str, executable: Collection[str] = ()) -> None:
    """Write a zip. One that is there is replaced only if it holds the file `marker`."""
    import zipfile

    is_ours = not path.exists()
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as former:
        is_ours = marker in former.namelist()
    if not is_ours:
        raise BugkataError(
            tr("{path} exists, and bugkata did not make it. Name another.", path=path)
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted({marker: b"", **files}.items()):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.create_system = _UNIX
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_atomically(path, buffer.getvalue())
