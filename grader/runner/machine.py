"""Failures of the machine that runs the checks. None of them is a verdict on the code."""

import os
import shutil
import tempfile

from grader.core.errors import BugkataError
from grader.core.text.language import tr

_LEAST_FREE_BYTES = 1_000_000


class NoRoomError(BugkataError):
    """A run lacked disk space, even at the second try. Another may well have enough."""

    def __init__(self) -> None:
        super().__init__(
            tr(
                "The checks ran out of disk space in {path}, so there is no verdict. "
                "Free some space, or set TMPDIR to another folder, then try again.",
                path=tempfile.gettempdir(),
            )
        )


def is_disk_full(folder: str | os.PathLike[str]) -> bool:
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return False
    # Some file systems give no size at all.
    return usage.total > 0 and usage.free < _LEAST_FREE_BYTES
