"""Feedback in the zips that an LMS takes back and hands to each student."""

import contextlib
from pathlib import Path

from grader.classroom.handins import Handin
from grader.core.checks.report import Json

FILES: tuple[str, ...] = ("moodle-feedback.zip", "canvas-feedback.zip", "brightspace-feedback.zip")


class Returns:
    def __init__(self, out: Path, stack: contextlib.ExitStack) -> None:
        self._out = out

    def add(self, result: Json, handin: Handin, page: bytes, text: str) -> None:
        """`page` is the feedback as one HTML file, and `text` the same as plain text."""

    def finish(self) -> dict[str, str]:
        """By the name of each file that was written, where to upload it."""
        return {}
