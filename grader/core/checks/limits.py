"""What a learner's code may use, and what they are told when it uses more."""

from grader.core.checks.report import Failure
from grader.core.text.language import tr

MEMORY_BYTES = 512 * 1024 * 1024
HARD_MEMORY_BYTES = 4 * MEMORY_BYTES
"""Memory in use is measured now and then. This stops one huge request in between."""
TIMEOUTS_BEFORE_SKIPPING = 3
"""After this many in a run, only the checks that can still change the verdict are tried."""
PRINTED_BYTES = 2_000_000
"""A check that prints more is stopped."""
KEPT_OUTPUT_BYTES = 8_000
"""Of what a check prints, the report keeps this much: the start and the end."""
WRITTEN_FILE_BYTES = 256 * 1024 * 1024


def waiting_seconds(timeout: float) -> float:
    """How long a check may sleep or block. Time spent queueing for a CPU does not count."""
    return max(2 * timeout, timeout + 3)


def out_of_time(timeout: float, is_progressing: bool = False) -> Failure:
    message = tr("Timed out: still running after {n:g} s of CPU time.", n=timeout)
    if is_progressing:
        why = tr("It is making progress, but is too slow: look for work that is done many times.")
    else:
        why = tr("This may be an endless loop: what should make it stop?")
    return Failure("Timeout", message, explanation=why)


def not_tried() -> Failure:
    message = tr(
        "Not tried: {n} checks have timed out, and this one cannot change the verdict.",
        n=TIMEOUTS_BEFORE_SKIPPING,
    )
    return Failure("NotTried", message, explanation=tr("Mend the first timeout, then check again."))


def waited_too_long(seconds: float) -> Failure:
    message = tr("Timed out: still sleeping or waiting after {n:g} s.", n=seconds)
    why = tr("Look for a long sleep, or a wait for something that never comes.")
    return Failure("Timeout", message, explanation=why)


def printed_too_much() -> Failure:
    message = tr("Stopped for printing over {n} MB.", n=PRINTED_BYTES // 10**6)
    return Failure("OutputLimit", message, explanation=tr("A loop that prints may never end."))


def out_of_memory() -> Failure:
    message = tr("Stopped for using over {n} MB of memory.", n=MEMORY_BYTES >> 20)
    return Failure("MemoryLimit", message, explanation=tr("Something may be growing without end."))


def exited() -> Failure:
    message = tr("Your code ended the process with os._exit(): return or raise instead.")
    return Failure("Exit", message)


def crashed(cause: str) -> Failure:
    why = tr("Very deep recursion, ctypes or a signal can end the interpreter.")
    return Failure("Crash", tr("Python crashed ({cause}).", cause=cause), explanation=why)
