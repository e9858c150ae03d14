"""What a student changed, as a diff from the starter."""

import difflib
import re
from collections.abc import Sequence

from grader.core.bugs.locations import Span
from grader.core.files import Files
from grader.core.text.charsets import decode, is_binary

_HUNK = re.compile(r"@@ -(\d+)")
_MOST_LINES = 200
_MOST_COLUMNS = 300
# Comparing takes quadratic time at worst, and a hand-in may hold anything.
_MOST_LINES_COMPARED = 5000


def change_from(starter: Files, answer: Files) -> list[str]:
    """The lines of a unified diff. A long one is cut short, and then ends in an ellipsis."""
    lines: list[str] = []
    for name, data in answer.items():
        if data != starter.get(name) and len(lines) <= _MOST_LINES:
            before, after = _lines(starter.get(name, b"")), _lines(data)
            hunks = list(difflib.unified_diff(before, after, n=2, lineterm=""))[2:]
            lines += [f"=== {name}", *hunks] if hunks else []
    shown = [line[:_MOST_COLUMNS] + "…" * (len(line) > _MOST_COLUMNS) for line in lines]
    return shown[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)


def _lines(data: bytes) -> list[str]:
    text = decode(data).text
    if is_binary(text):
        return [f"({len(data)} B)"]
    return text.rstrip("\n").split("\n")[:_MOST_LINES_COMPARED] if text else []


def is_untouched(change: list[str], spans: Sequence[Span]) -> bool:
    """Whether `change` keeps these lines of the starter, and puts no code beside them."""
    if not spans or change[-1:] == ["…"]:
        return False
    file, line = "", 0
    for text in change:
        if text.startswith("=== "):
            file = text.removeprefix("=== ")
        elif hunk := _HUNK.match(text):
            line = int(hunk[1])
        else:
            is_added = text.startswith("+")
            is_code = text[1:].strip()[:1] not in ("", "#")
            if (text.startswith("-") or (is_added and is_code)) and any(
                span.file == file and span.first <= line <= span.last + is_added for span in spans
            ):
                return False
            line += not is_added
    return True
