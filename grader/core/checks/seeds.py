"""The seed of the `rng` fixture, which comes from the learner's code."""

import re
from collections.abc import Callable, Mapping

from grader.core.files import fingerprint
from grader.core.text.scanner import scan

_LOOKING_ONLY = (["print", "("], ["breakpoint", "("])


def essence_of(source: str) -> str:
    """The code without its comments and prints."""
    rows = (row for row in scan(source)[0] if row.tokens[:2] not in _LOOKING_ONLY)
    return "\n".join(f"{row.indent} {row.tokens!a}" for row in rows)


def seed_of(sources: Mapping[str, str], essence: Callable[[str], str] = essence_of) -> str:
    """Changes with the code, but not with comments or prints: looking at an input keeps it."""
    return fingerprint("\n".join(filter(None, (essence(sources[n]) for n in sorted(sources)))))


def with_seed(seed: int) -> str:
    """What a check's id gains when it runs once for each of several seeds."""
    return f"seed={seed}"


def without_seed(check: str) -> str:
    return re.sub(r"\[seed=\d+\]$|(?<=\[)seed=\d+-|-seed=\d+(?=\]$)", "", check)
