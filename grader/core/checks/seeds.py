"""The seed of the `rng` fixture, which comes from the learner's code."""

import re
from collections.abc import Mapping

from grader.core.files import fingerprint
from grader.core.text.scanner import scan

_LOOKING_ONLY = (["print", "("], ["breakpoint", "("])


def seed_of(sources: Mapping[str, str]) -> str:
    """Changes with the code, but not with comments or prints: looking at an input keeps it."""
    rows = (row for name in sorted(sources) for row in scan(sources[name])[0])
    code = (f"{row.indent} {row.tokens!a}" for row in rows if row.tokens[:2] not in _LOOKING_ONLY)
    return fingerprint("\n".join(code))


def with_seed(seed: int) -> str:
    """What a check's id gains when it runs once for each of several seeds."""
    return f"seed={seed}"


def without_seed(check: str) -> str:
    return re.sub(r"\[seed=\d+\]$|(?<=\[)seed=\d+-|-seed=\d+(?=\]$)", "", check)
