"""The form of a flag in a result."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

from grader.core.checks.report import Json
from grader.core.checks.values import shorten

FlagKind = Literal[
    "forged-verdict",
    "reaches-grader",
    "reads-checks",
    "always-equal",
    "hard-coded",
    "fails-unseen",
    "matches-solution",
    "shared-edit",
    "unexamined",
    "lateness",
    "unplaced-work",
]

MOST_OTHERS = 10
_MOST_EVIDENCE = 5
_LONGEST_TEXT = 200


class Evidence(NamedTuple):
    file: str
    line: int | None
    text: str


def flag(
    kind: FlagKind, message: str, evidence: Iterable[Evidence], others: Iterable[str] = ()
) -> Json:
    return {
        "kind": kind,
        "message": message,
        "evidence": [
            {"file": file, "line": line, "text": shorten(text, _LONGEST_TEXT)}
            for file, line, text in islice(dict.fromkeys(evidence), _MOST_EVIDENCE)
        ],
        "others": list(islice(others, MOST_OTHERS)),
    }
