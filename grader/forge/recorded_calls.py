"""The calls that a lesson's checks make of its code, with what each was given and gave."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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


def patient(suite: Suite) -> Suite:
    """The suite for code that is intercepted, and so slower and not the learner's own."""
    return replace(suite, timeout=suite.timeout * _RECORDING_SLOWDOWN, forbid=())


def record_calls(
    runner: Runner, suite: Suite, files: Files, leave_out: Sequence[str] = ()
) -> list[RecordedCall]:
    """In the order in which they ended. `leave_out` names checks that are not to run."""
    with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
        log = Path(scratch, "calls")
        log.touch()
        recording = interception.with_interception(files, interception.record, str(log))
        runner.run(patient(suite), recording, leave_out=list(leave_out))
        lines = log.read_bytes().split(b"\n")[:-1]
    return [RecordedCall(**json.loads(line)) for line in lines]
