"""What can be said of a learner's files before any of their code runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.core.checks.new_files import new_files
from grader.core.checks.report import Failure
from grader.core.files import Files
from grader.core.text.charsets import decode, encode_source
from grader.core.text.language import tr

MOST_FILE_BYTES = 1_000_000

_CODE = re.compile(r"^[^\S\n]*[^#\s]", re.MULTILINE)


@dataclass
class Submission:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    error: Failure | None = None


def is_required(name: str, original: bytes) -> bool:
    """Whether an answer must hold this file of the starter. For any other, the starter's serves."""
    return name.endswith(".py") and bool(original.strip())


def size_limit(original_size: int) -> int:
    """The most bytes that an answer's version of a starter's file may have."""
    return max(MOST_FILE_BYTES, 2 * original_size)


def accept(
    starter: Files, offered: Files, other_names: Sequence[str] = (), checks: Files | None = None
) -> Submission:
    """Take from `offered` the lesson's files, and the new ones that those use.

    `other_names` lie beside them, unused.
    """
    submission = Submission()
    own = {name: offered[name] for name in starter if name in offered}
    added = new_files(starter, checks or {}, own, offered, offered.__getitem__)
    for name, original in {**starter, **dict.fromkeys(added, b"")}.items():
        data = offered.get(name)
        if data is None and not is_required(name, original):
            data = original
        if data is None:
            return Submission(error=_missing(name, other_names))
        if len(data) > MOST_FILE_BYTES and name in added and not name.endswith(".py"):
            # Most likely it is a log that the code itself has written.
            submission.notes.append(tr("{file} was left out: it is larger than 1 MB.", file=name))
            continue
        if len(data) > size_limit(len(original)):
            message = tr("{file} is larger than the limit of 1 MB.", file=name)
            remedy = tr("Take out the data or output that was pasted into it.")
            return Submission(error=Failure("FileTooLarge", message, name, None, remedy))
        # The lesson's own Python is clean as it is.
        if name.endswith(".py") and data != original:
            text, guessed = decode(data)
            if not _CODE.search(text) and _CODE.search(decode(original).text):
                message = tr("{file} is empty: it holds no code.", file=name)
                remedy = tr("Save your work in it, or start afresh with: bugkata reset")
                return Submission(error=Failure("EmptyFile", message, name, None, remedy))
            if guessed:
                submission.notes.append(
                    tr(
                        "{file} is not UTF-8, so it was read as Windows-1252 (cp1252). "
                        "Save it as UTF-8: Python itself will refuse it.",
                        file=name,
                    )
                )
            data = encode_source(text)
        submission.files[name] = data
    return submission


def _missing(name: str, other_names: Sequence[str]) -> Failure:
    message = tr("{file} is missing.", file=name)
    if lookalikes := [other for other in other_names if ".py" in other.lower()]:
        message += " " + tr("Was it renamed to {others}?", others=", ".join(lookalikes[:3]))
    remedy = tr("The checks look for this exact name. For a fresh copy, run: bugkata start")
    return Failure("MissingFile", message, name, None, remedy)
