"""The folder of results. Each result is written as it comes, and none is kept in memory."""

import contextlib
import csv
import json
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from grader.classroom import overrides, returns
from grader.classroom.about import about, fixes_of
from grader.classroom.class_grader import Result
from grader.classroom.gradebook import FILES as GRADEBOOK_FILES
from grader.classroom.gradebook import Gradebook
from grader.classroom.grades_table import as_spreadsheet_text, cells_of, cells_of_absent, columns_of
from grader.classroom.handins import Handin
from grader.classroom.insights import Insights
from grader.classroom.journal import Journal
from grader.classroom.letter import Letter, letter_for
from grader.classroom.pages import render, render_in_pieces
from grader.classroom.roster import Student
from grader.classroom.student_list import StudentList
from grader.classroom.wording import percent
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.files import fingerprint
from grader.core.lessons.assignment import Assignment, as_assignment
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr
from grader.storage.atomic import write_atomically

__all__ = [
    "CANVAS_UPLOAD",
    "JOURNAL",
    "ResultsFolder",
    "as_spreadsheet_text",
    "check_results_folder",
    "overrides_file",
]

JOURNAL = ".bugkata-verdicts"

CANVAS_UPLOAD = "canvas-upload.csv"
_FINISHED = (
    *("grades.csv", "results.json", "report.html"),
    *GRADEBOOK_FILES,
    *returns.FILES,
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


def overrides_file(out: Path, assignment: Assignment) -> Path:
    """Named for the assignment, as next week's results may go to the same folder."""
    return out / f"overrides-{assignment.id}.csv"


class ResultsFolder:
    def __init__(
        self, out: Path, lesson: Lesson | Assignment, version: str, stack: contextlib.ExitStack
    ) -> None:
        self._out = out
        self._stack = stack
        self._assignment = as_assignment(lesson)
        self._pages: set[str] = set()
        self._overridden: dict[str, dict[str, object]] = {}
        out.mkdir(parents=True, exist_ok=True)
        self.journal = self._journal(JOURNAL, version)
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
        self._columns = columns_of(self._assignment)
        self._rows.writerow(self._columns)
        self._students = stack.enter_context(contextlib.closing(StudentList()))
        self._returns = returns.Returns(out, stack)
        self.to_return: dict[str, str] = {}
        """The files of feedback for the LMS, each with where to upload it."""
        if not (blank := overrides_file(out, self._assignment)).exists():
            write_atomically(blank, ",".join(overrides.COLUMNS).encode("utf-8-sig") + b"\r\n")

    def journals(self, versions: Mapping[str, str]) -> dict[str, Journal]:
        """By lesson, so that a change to one lesson regrades no other."""
        if not self._assignment.is_track:
            return dict.fromkeys(versions, self.journal)
        return {id: self._journal(f"{JOURNAL}-{id}", version) for id, version in versions.items()}

    def add(
        self, result: Result, handin: Handin | None = None, students: Iterable[Student] = ()
    ) -> None:
        """The feedback also goes back to `handin`'s system, and to the gradebook's `students`."""
        name = self._page_name(result)
        self._json.write(("," if self._pages else "") + "\n" + json.dumps(result))
        self._pages.add(name.casefold())
        letter = letter_for(self._assignment, result)
        page = render("feedback", title=self._assignment.title, result=result, letter=letter)
        (self._out / name).write_bytes(page)
        text = letter.as_text()
        if handin:
            self._returns.add(result, handin, page, text)
        for student in students:
            student.comment = text
        self._students.add(result, letter, text, name)
        self._add_row(cells_of(result, name))

    def add_overrides(self, personal: Iterable[tuple[Student, overrides.Override]]) -> None:
        """A page for each of these students alone."""
        for student, override in personal:
            whose = {"student": student.name, "student_id": student.id, "path": "", "files": []}
            name = self._page_name(whose)
            self._pages.add(name.casefold())
            mark = "" if override.score is None else percent(override.score)
            letter = Letter(mark, override.in_words(), "", [])
            page = render("feedback", title=self._assignment.title, result=whose, letter=letter)
            (self._out / name).write_bytes(page)
            self._overridden[student.id] = {"feedback": name, "comment": override.comment}

    def finish(
        self,
        insights: Insights,
        gradebook: Gradebook | None,
        protections: dict[str, bool],
        passed_over: Sequence[Json] = (),
        loose_ends: Mapping[str, list[str]] | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        absent = [s for s in gradebook.students if not s.submissions] if gradebook else []
        for student in absent:
            self._add_row(cells_of_absent(student) | self._overridden.get(student.id, {}))
        closing = {
            "about": about(self._assignment),
            "confinement": protections,
            "left_out": passed_over,
            "without_submission": [_absence(each, gradebook) for each in absent],
            "without_student": gradebook.strangers if gradebook else [],
        }
        self._json.write("\n], " + json.dumps(closing)[1:] + "\n")
        self._json.close()
        self._csv.close()
        left_out = [each["path"] for each in passed_over if each["reason"] != "litter"]
        lists = {
            **(gradebook.loose_ends() if gradebook else {}),
            **(loose_ends or {}),
            tr("Hold another answer, which was not graded"): insights.with_other_answers,
            tr("Not graded, as they are no submission"): left_out,
            tr("Handed in late"): insights.late,
        }
        self._write_report(insights, absent, lists, notes)
        for name in ("results.json", "grades.csv", "report.html"):
            (self._out / f"{name}.part").replace(self._out / name)
        for name, data in gradebook.files().items() if gradebook else ():
            write_atomically(self._out / name, data)
        self.to_return = self._returns.finish()

    def _write_report(
        self,
        insights: Insights,
        absent: list[Student],
        lists: dict[str, list[str]],
        notes: Sequence[str],
    ) -> None:
        lessons = self._assignment.lessons
        pieces = render_in_pieces(
            "report",
            title=self._assignment.title,
            sortable=True,
            assignment=self._assignment,
            cases={each.id for each in lessons if kind_of(each).allows("reproduce")},
            fixes={each.id: fixes_of(each) for each in lessons},
            insights=insights,
            students=self._students,
            absent=absent,
            lists=lists,
            notes=notes,
            overrides=overrides_file(self._out, self._assignment).name,
        )
        with (self._out / "report.html.part").open("wb") as file:
            file.writelines(pieces)

    def _add_row(self, cells: dict[str, object]) -> None:
        self._rows.writerow(as_spreadsheet_text(cells.get(name)) for name in self._columns)
        self._csv.flush()

    def _journal(self, name: str, version: str) -> Journal:
        return self._stack.enter_context(contextlib.closing(Journal.at(self._out / name, version)))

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


def _absence(student: Student, gradebook: Gradebook | None) -> Json:
    return {
        "id": student.id,
        "name": student.name,
        "other_ids": student.other_ids,
        "excused": bool(gradebook and gradebook.is_excused(student)),
        "score": student.score,
    }
