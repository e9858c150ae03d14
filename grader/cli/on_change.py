"""Does a job again whenever a folder changes."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from grader.cli.conventions import say, warn
from grader.core.errors import BugkataError
from grader.core.files import folder_stamp
from grader.core.text.language import tr

_POLL_SECONDS = 0.2


def on_each_change(folder: Path, job: Callable[[], object]) -> None:
    """Do `job` now and after each change, until Ctrl-C. A half-made edit only gets its message."""
    seen = None
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            if (stamp := folder_stamp(folder)) != seen:
                seen = stamp
                try:
                    job()
                except (BugkataError, OSError) as error:
                    # The next turn starts at once, and reports the fault if it is still there.
                    if _has_changed(folder, seen):
                        continue
                    warn(str(error))
                say(tr("Watching for changes. Ctrl-C stops."), "dim")
            time.sleep(_POLL_SECONDS)


def _has_changed(folder: Path, seen: object) -> bool:
    """A folder that cannot be read has a new stamp each time, which is no change."""
    stamp = folder_stamp(folder)
    return stamp != seen and stamp == folder_stamp(folder)
