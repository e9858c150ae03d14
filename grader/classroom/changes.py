"""What a student changed, as a diff from the starter."""

import difflib

from grader.core.files import Files
from grader.core.text.charsets import decode, is_binary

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
