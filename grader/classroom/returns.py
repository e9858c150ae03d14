"""Feedback in the zips that an LMS takes back and hands to each student."""

import contextlib
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from grader.classroom.handins import Handin
from grader.classroom.lms_names import Sender, readings_of
from grader.core.checks.report import Json
from grader.core.text.language import later, tr

_WHERE = {
    "canvas": later("In Canvas, upload it with the assignment's Re-Upload Submissions."),
    "moodle": later(
        "In Moodle, use Upload multiple feedback files in a zip, and check the names that it "
        "lists before you confirm."
    ),
    "brightspace": later("In Brightspace, upload it with the assignment's Add Feedback Files."),
}
FILES: tuple[str, ...] = tuple(f"{system}-feedback.zip" for system in _WHERE)

_PAGE = "feedback.html"
_Form = Callable[[bytes, str], bytes]


class Returns:
    def __init__(self, out: Path, stack: contextlib.ExitStack) -> None:
        self._out = out
        self._stack = stack
        self._zips: dict[str, zipfile.ZipFile] = {}
        self._names: set[str] = set()
        self._missed: Counter[str] = Counter()

    def add(self, result: Json, handin: Handin, page: bytes, text: str) -> None:
        """`page` is the feedback as one HTML file, and `text` the same as plain text."""
        system = handin.system
        if system not in _WHERE:
            return
        entry = _entry_for(result, handin, page, text)
        if not entry or entry[0] in self._names:
            self._missed[system] += 1
            return
        if system not in self._zips:
            # Entered first, so that it runs once the zip is closed.
            self._stack.callback(self._part(system).unlink, missing_ok=True)
            self._zips[system] = self._stack.enter_context(zipfile.ZipFile(self._part(system), "w"))
        self._names.add(entry[0])
        _write(self._zips[system], *entry)

    def finish(self) -> dict[str, str]:
        """By the name of each file that was written, where to upload it."""
        written = {}
        for system, archive in self._zips.items():
            archive.close()
            path = self._part(system).replace(self._part(system).with_suffix(""))
            written[path.name] = tr(_WHERE[system])
            if missed := self._missed[system]:
                written[path.name] += " " + tr(
                    "Submissions that it cannot reach, whose pages are in feedback/: {n}.", n=missed
                )
        return written

    def _part(self, system: str) -> Path:
        return self._out / f"{system}-feedback.zip.part"


def _entry_for(result: Json, handin: Handin, page: bytes, text: str) -> tuple[str, bytes] | None:
    """The name by which the LMS finds the student, and what they get."""
    if handin.system == "moodle":
        # An id that the worksheet does not confirm may be somebody else's.
        if not handin.student_id or result.get("in_gradebook") is False:
            return None
        # Moodle takes what follows the first "_" for the id, and skips hidden files.
        name = handin.student.replace("_", " ").lstrip(".~")
        return f"{name}_{handin.student_id}_assignsubmission_file_{_PAGE}", page
    for entry, sender in _latest_first(handin):
        if handin.system == "brightspace":
            return f"{entry.removesuffix(sender.file).rstrip(' -')}/{_PAGE}", page
        # Canvas gives the returned file the name of an upload. Online text is none.
        form = _FORMS.get(sender.file.rpartition(".")[2].lower())
        if form and sender.attempt:
            return entry, form(page, text)
    return None


def _latest_first(handin: Handin) -> list[tuple[str, Sender]]:
    sent = [
        (entry, sender)
        for entry in handin.entries
        for sender in readings_of(entry)
        if sender.id == handin.student_id
    ]
    return sorted(sent, key=lambda each: -each[1].attempt)


def _write(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    # With no date of its own, the same feedback makes the same zip.
    entry = zipfile.ZipInfo(_utf8(name).decode())
    entry.external_attr = 0o100644 << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def _lines(text: str) -> list[str]:
    return re.sub(r"[\x00-\x08]", " ", text).splitlines()


def _as_comments(page: bytes, text: str) -> bytes:
    # Two lines first, where Python would take "coding: x" in the feedback for an encoding.
    lines = ["bugkata", "", *_lines(text)]
    return _utf8("".join(f"# {line}".rstrip() + "\n" for line in lines))


def _as_a_notebook(page: bytes, text: str) -> bytes:
    # Indented, so that Markdown shows it as it is.
    source = [f"    {line}\n" for line in _lines(text)]
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1).encode()


def _as_a_zip(page: bytes, text: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        _write(archive, _PAGE, page)
        _write(archive, "feedback.txt", _utf8(text))
    return buffer.getvalue()


_FORMS: dict[str, _Form] = {
    "py": _as_comments,
    "ipynb": _as_a_notebook,
    "zip": _as_a_zip,
    "html": lambda page, text: page,
    "txt": lambda page, text: _utf8(text),
}
