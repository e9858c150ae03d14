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
                    warn(str(error))
                say(tr("Watching for changes. Ctrl-C stops."), "dim")
            time.sleep(_POLL_SECONDS)
