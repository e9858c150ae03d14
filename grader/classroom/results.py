"""The folder of results. Each result is written as it comes, and none is kept in memory."""

import contextlib
import csv
import json
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.classroom.class_grader import Result
from grader.classroom.feedback import feedback_on
from grader.classroom.gradebook import Gradebook
from grader.classroom.insights import Insights
from grader.classroom.journal import Journal
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.files import fingerprint
from grader.core.lessons.course import bundled
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import current_language, plural, tr
from grader.storage.atomic import write_atomically

JOURNAL = ".bugkata-verdicts"

CANVAS_UPLOAD = "canvas-upload.csv"
_FINISHED = (CANVAS_UPLOAD, "gradebook.csv", "grades.csv", "results.json", "report.html")
_COLUMNS = (
    *("student", "student_id", "submission", "status", "score", "bugs_fixed", "bugs", "late"),
    *("xp_self_reported", "hints_self_reported", "note", "feedback"),
)


def check_results_folder(out: Path, gradebook: Path | None) -> None:
    if gradebook and gradebook.resolve() in [(out / name).resolve() for name in _FINISHED]:
        raise BugkataError(
            tr("{path} would be replaced by the results. Move it, or use --out.", path=gradebook)
        )
    taken = [name for name in (*_FINISHED, "feedback") if (out / name).exists()]
    if out.is_file() or (taken and not (out / JOURNAL).is_file()):
        path = out / taken[0] if taken else out
        raise BugkataError(
            tr("{path} exists, and bugkata did not make it. Name another.", path=path)
        )


class ResultsFolder:
    def __init__(
        self, out: Path, lesson: Lesson, version: str, stack: contextlib.ExitStack
    ) -> None:
        self._out = out
        self._lesson = lesson
        self._pages: set[str] = set()
        out.mkdir(parents=True, exist_ok=True)
        self.journal = stack.enter_context(contextlib.closing(Journal.at(out / JOURNAL, version)))
        # Nothing from an earlier run may be there to upload by mistake if this one is cut short.
        for name in _FINISHED:
            (out / name).unlink(missing_ok=True)
        shutil.rmtree(out / "feedback", ignore_errors=True)
        (out / "feedback").mkdir()
        self._json = stack.enter_context((out / "results.json.part").open("w", encoding="ascii"))
        self._json.write('{"format": 1, "results": [')
        # The mark makes Excel read names in any script.
        self._csv = stack.enter_context(
            (out / "grades.csv.part").open("w", encoding="utf-8-sig", errors="replace", newline="")
        )
        self._rows = csv.writer(self._csv)
        self._asks_for_tests = kind_of(lesson).allows("reproduce")
        self._columns = (*_COLUMNS, "bugs_reproduced") if self._asks_for_tests else _COLUMNS
        self._rows.writerow(self._columns)
        self._templates = Environment(
            loader=FileSystemLoader(bundled("site")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            tr=tr,
            plural=plural,
            language=current_language() or "en",
            lesson=lesson,
            asks_for_tests=self._asks_for_tests,
        )

    def add(self, result: Result) -> None:
        page = self._page_name(result)
        self._json.write(("," if self._pages else "") + "\n" + json.dumps(result))
        self._pages.add(page.casefold())
        feedback = feedback_on(self._lesson, result)
        (self._out / page).write_bytes(self._render("feedback", result=result, feedback=feedback))
        progress, graded = result["self_reported"], result["graded"]
        notes = [result["error"]["message"]] if result["error"] else []
        row = [
            *(result[name] for name in ("student", "student_id", "submission")),
            result["status"] if graded else "needs review",
            round(result["score"], 4) if graded else "",
            sum(bug["fixed"] for bug in result["bugs"]) if graded else "",
            len(result["bugs"]),
            {True: "yes", False: "no", None: ""}[result["late"]],
            *((progress["xp"], len(progress["hints"])) if progress else ("", "")),
            " ".join(notes + result["notes"]),
            page,
        ]
        if self._asks_for_tests:
            row.append(sum(bug["reproduced"] for bug in result["bugs"]) if graded else "")
        self._rows.writerow(map(as_spreadsheet_text, row))
        self._csv.flush()

    def finish(
        self,
        insights: Insights,
        gradebook: Gradebook | None,
        protections: dict[str, bool],
        passed_over: Sequence[Json] = (),
    ) -> None:
        absent = [s for s in gradebook.students if not s.submissions] if gradebook else []
        for student in absent:
            row = [student.name, student.id, "", "no submission"]
            self._rows.writerow(map(as_spreadsheet_text, row + [""] * (len(self._columns) - 4)))
        closing = {
            "confinement": protections,
            "left_out": passed_over,
            "without_submission": [{"id": each.id, "name": each.name} for each in absent],
            "without_student": gradebook.strangers if gradebook else [],
        }
        self._json.write("\n], " + json.dumps(closing)[1:] + "\n")
        for file, name in ((self._json, "results.json"), (self._csv, "grades.csv")):
            file.close()
            (self._out / f"{name}.part").replace(self._out / name)
        left_out = [each["path"] for each in passed_over if each["reason"] != "litter"]
        report = self._render("report", insights=insights, gradebook=gradebook, left_out=left_out)
        write_atomically(self._out / "report.html", report)
        if gradebook:
            write_atomically(self._out / "gradebook.csv", gradebook.filled())
        if gradebook and gradebook.system == "canvas":
            write_atomically(self._out / CANVAS_UPLOAD, gradebook.only_the_marks())

    def _render(self, page: str, **values: object) -> bytes:
        template = self._templates.get_template(f"templates/classroom/{page}.html")
        return template.render(**values).encode("utf-8", "replace")

    def _page_name(self, result: Result) -> str:
        label = f"{result['student']} {result['student_id']}"
        # Some locales cannot spell every name in a file's.
        label = label.encode(sys.getfilesystemencoding(), "replace").decode(
            sys.getfilesystemencoding()
        )
        stem = "-".join(re.findall(r"\w+", label))[-60:].strip("-") or "student"
        if f"feedback/{stem}.html".casefold() in self._pages or re.fullmatch(
            r"(?i)con|nul|aux|prn|com\d|lpt\d", stem
        ):
            stem += "-" + fingerprint(ascii(result["path"]), str(len(self._pages)))[:6]
        return f"feedback/{stem}.html"


def as_spreadsheet_text(value: object) -> object:
    """A cell's value, with a quote before anything that a spreadsheet would run as a formula."""
    if isinstance(value, str):
        value = re.sub(r"[\x00-\x1f\x7f]", " ", value)
        # Where a semicolon is the list separator, what follows one starts a cell of its own.
        return re.sub(r"(^|;)(?=\s*\"?[=+\-@＝＋－＠])", r"\1'", value)
    return value
