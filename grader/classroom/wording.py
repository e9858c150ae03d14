"""Marks, times and places, as every page, file and message writes them."""

from datetime import datetime

from grader.core.checks.report import Json
from grader.core.files import fingerprint
from grader.core.text.language import tr


def percent(score: float) -> str:
    """Rounding never makes full marks of less, nor zero of more."""
    whole = int(score * 100 + 0.5 + 1e-9)
    return f"{min(max(whole, 1), 99) if 0 < score < 1 else whole}%"


def clock_time(iso: str) -> str:
    return datetime.fromisoformat(iso).strftime("%Y-%m-%d %H:%M")


def place_of(failure: Json) -> str:
    """Where a failure or a frame lies in the student's file; empty if nowhere."""
    if failure.get("cell"):
        cell, line = failure["cell"], failure["cell_line"]
        return tr("{file}, cell {cell}, line {line}", file=failure["file"], cell=cell, line=line)
    return f"{failure['file']}:{failure['line']}" if failure.get("line") else ""


def anchor_of(path: str) -> str:
    """The id, in the report, of the hand-in at this path."""
    return "s" + fingerprint(ascii(path))[:12]
