"""The calls that a lesson's checks make of its code, with what each was given and gave."""

import json
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.core.checks.suite import Suite
from grader.core.files import Files
from grader.forge import interception
from grader.runner.runner import Runner

_RECORDING_SLOWDOWN = 5


@dataclass(frozen=True)
class RecordedCall:
    """Values are pickled, in base64, and empty where that failed.

    They may hold the lesson's own classes, so only the checks' process can unpack them.
    """

    function: str
    """Such as `shop:Till.add`."""
    check: str
    is_outermost: bool
    """Whether a check made the call, and not the lesson's own code."""
    key: str
    """The arguments as readable text."""
    given: str
    """`[arguments, keywords]` before the call."""
    has_raised: bool
    outcome: str
    """What it returned or raised."""
    left: str
    """`[arguments, keywords]` after the call."""


def for_interception(suite: Suite) -> Suite:
    """The suite with the interceptors loaded once, and not by each run."""
    return replace(suite, preload=[*suite.preload, interception.__name__])


def patient(suite: Suite) -> Suite:
    """The suite for code that is intercepted, and so slower and not the learner's own."""
    return replace(suite, timeout=suite.timeout * _RECORDING_SLOWDOWN, forbid=())


def record_calls(
    runner: Runner,
    suite: Suite,
    files: Files,
    leave_out: Sequence[str] = (),
    inner: list[str] | None = None,
) -> list[RecordedCall]:
    """In the order in which they ended. `leave_out` names checks that are not to run.

    With `inner`, only the checks' own calls and those of these functions are recorded, which
    in a large code base is far quicker.
    """
    entries = logged_by(interception.record, runner, patient(suite), files, leave_out, [inner])
    return [RecordedCall(**entry) for entry in entries]


def logged_by(
    action: Callable[..., None],
    runner: Runner,
    suite: Suite,
    files: Files,
    leave_out: Sequence[str],
    settings: Sequence[object] = (),
) -> list[Any]:
    """What `action` logs in a run of `suite`. It is given the log's path, then `settings`."""
    with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
        log = Path(scratch, "log")
        log.touch()
        intercepted = interception.with_interception(files, action, str(log), *settings)
        runner.run(suite, intercepted, leave_out=list(leave_out))
        return [json.loads(line) for line in log.read_bytes().split(b"\n")[:-1]]
