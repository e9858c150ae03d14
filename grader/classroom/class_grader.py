"""Grades many hand-ins, each confined, with the hidden checks too."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path

from grader import __version__
from grader.classroom.answers import Answer
from grader.classroom.changes import change_from
from grader.classroom.flags.edits import Edits
from grader.classroom.flags.mishaps import flags_from
from grader.classroom.flags.review import Review
from grader.classroom.flags.survey import Survey
from grader.classroom.handins import Handin
from grader.classroom.items import RefusedError, as_the_lms_states
from grader.classroom.journal import Journal
from grader.core.checks.limits import HARD_MEMORY_BYTES
from grader.core.checks.report import Failure, Json, Report, Run, headline
from grader.core.errors import BugkataError
from grader.core.files import fingerprint
from grader.core.lessons.course import bundled
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.lessons.requirements import distribution_name
from grader.core.text.language import current_language, tr
from grader.runner.guard_trial import guards_for
from grader.runner.lesson_grader import Grader
from grader.runner.machine import NoRoomError, is_disk_full
from grader.runner.packages import environment_of
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner
from grader.runner.sandbox_probe import PROTECTIONS, enforced
from grader.storage.cache import cache_folder

OUR_FAILURES = ("NoRoom", "Confinement")
"""The kinds of error for which a submission is not graded through no fault of its own."""

_GUARDS = 3
"""Raise it with any change to the guards or the flags, so that no earlier verdict is reused."""

Result = Json
"""One entry of `grade --json`."""


class ClassGrader:
    def __init__(
        self,
        lesson: Lesson,
        private: Sequence[Path],
        confined: bool = True,
        hard_memory_bytes: int = HARD_MEMORY_BYTES,
        others: Sequence[Lesson] = (),
    ) -> None:
        """Get ready to grade. No submission may read the paths in `private`.

        `others` are the assignment's other lessons. Their text is no evidence for a flag.
        """
        everything = [lesson.path, bundled("exercises"), cache_folder(), Path.home(), *private]
        everything += [lesson.base] if lesson.base else []
        course = lesson.path.resolve().parent.parent
        self._secrets = [os.path.abspath(path) for path in everything] if confined else []
        if confined and (course / "course.toml").is_file():
            self._secrets.append(str(course))
        self.reused = 0
        """How many verdicts were known already."""
        self.protections = dict.fromkeys(PROTECTIONS, False)
        with Runner() as runner:
            self._grader = Grader(lesson, runner, hidden=True, afresh=True)
            self._grader.suite = replace(self._grader.suite, hard_memory_bytes=hard_memory_bytes)
            self._grader.prepare_for_many()
        with Runner(secrets=self._secrets) as runner:
            if confined:
                self.protections = enforced(runner)
            self._guards = guards_for(self._grader.using(runner))
            self.is_guarded = self._guards is not None
            """False if the lesson's checks do not work with the guards against forgery."""
            if self._guards:
                self._grader.suite = self._guards.suite
            elif confined:
                self._require_solution_to_pass(runner)
        self._review = Review(lesson, self.witnesses, others)
        setting = f"{__version__} {sys.version} {current_language()} {self.protections}"
        # The flags also depend on what the lesson tells a student.
        setting += f" {_GUARDS} {self.is_guarded} {lesson.prose.text}"
        setting += "".join(f" {each.version} {each.prose.text}" for each in others)
        packages = _installed_versions(["pytest", *lesson.requires])
        packages.append(environment_of(lesson.requires))
        self.version = fingerprint(lesson.version, lesson.checks, setting, *filter(None, packages))

    @property
    def witnesses(self) -> dict[int, list[str]]:
        """By bug, the ids of the checks that must pass for it to count as fixed."""
        return self._grader.key.witnesses

    @property
    def warning(self) -> str:
        """What an instructor should hear before grading begins; most often nothing."""
        if self.is_guarded:
            return ""
        return tr(
            "Warning: the checks of {id} do not work when loaded from memory, so a submission can "
            "read the hidden ones or forge its verdict. Do they read their own files?",
            id=self._grader.lesson.id,
        )

    def _require_solution_to_pass(self, runner: Runner) -> None:
        """Refuse checks that need what confinement denies, as they would fail the whole class."""
        solution = self._grader.lesson.solution
        report = self._grader.using(runner).check(solution) if solution else None
        if report and (report.error or report.failures):
            failure = report.error or report.failures[0].failure
            raise BugkataError(
                tr(
                    "The lesson's own solution fails when confined: {reason}\nLet its checks do "
                    "without the network and outside files, or grade with --no-confine.",
                    reason=failure.message if failure else "",
                )
            )

    def mark_all(
        self, handins: Iterable[Handin], jobs: int | None = None, journal: Journal | None = None
    ) -> Generator[Result]:
        handins = list(handins)
        survey = Survey(self._grader.lesson, self._review, handins)

        def mark(runner: Runner, handin: Handin) -> Result:
            return self._mark(runner, handin, journal, survey)

        yield from in_parallel(mark, handins, jobs, self._secrets)

    def _mark(
        self, runner: Runner, handin: Handin, journal: Journal | None, survey: Survey
    ) -> Result:
        lesson = self._grader.lesson
        try:
            answer = survey.answer_in(handin)
        except RefusedError as refusal:
            return _result(handin, Answer(), self._refused(refusal), graded=False)
        key = fingerprint(answer.files)
        edits = cache(partial(survey.edits_of, key, answer.files))
        verdict, graded = journal.recall(key) if journal else None, True
        if verdict:
            self.reused += 1
        else:
            verdict, graded = self._verdict(runner, answer, edits())
            if journal and graded:
                journal.remember(key, verdict)
        flags = verdict["flags"] + flags_from(lambda: survey.flags_for(handin, key, edits))
        if answer.progress and answer.progress.get("solution"):
            flags += flags_from(lambda: self._review.solution.flags_once_opened(edits()))
        change = change_from(lesson.starter, answer.files)
        return _result(handin, answer, verdict | {"flags": flags}, graded) | {"change": change}

    def _verdict(self, runner: Runner, answer: Answer, edits: Edits) -> tuple[Json, bool]:
        """The verdict with its flags, and whether it is a mark."""
        try:
            report = self._check(runner, answer)
        except RefusedError as refusal:
            unrun = self._grader.refuse(Failure(refusal.kind, str(refusal)))
            flags = self._review.verdict_on(answer.files, edits, unrun, [])["flags"]
            return self._refused(refusal) | {"flags": flags}, False
        usual = self._guards.usual_findings if self._guards else set()
        findings = [each for each in report.findings if each.kind not in usual]
        verdict = self._review.verdict_on(answer.files, edits, report, findings)
        if all(flag["kind"] != "forged-verdict" for flag in verdict["flags"]):
            return verdict, True
        reason = tr("Its run gave no result that can be relied on. An instructor must look at it.")
        return self._refused(RefusedError("Unreliable", reason)) | {
            "flags": verdict["flags"]
        }, False

    def _refused(self, refusal: RefusedError) -> Json:
        report = self._grader.refuse(Failure(refusal.kind, str(refusal)))
        return {"score": report.score, **report.to_json(in_full=True)}

    def _check(self, runner: Runner, answer: Answer) -> Report:
        """Refuses where the machine or the confinement, and not the answer, may be at fault."""
        try:
            report = self._grader.using(runner).check(answer.files)
        except NoRoomError as error:
            # With no room even now that this answer's files are gone, nobody can be graded.
            if is_disk_full(tempfile.gettempdir()):
                raise
            raise RefusedError("NoRoom", str(error)) from None
        own_tests = Run([test.result for test in report.tests if not test.reproduces])
        denied = report.failure_with("permission") or own_tests.failure_with("permission")
        if denied and (self.protections["read"] or self.protections["network"]):
            # What a hidden check passed to the code must not reach the student's feedback.
            is_hidden = (denied.check_file or "").startswith(HIDDEN)
            message = tr(
                "Confinement denied it something ({reason}), so it may be right. If you trust it, "
                "grade it with --no-confine.",
                reason=denied.kind if is_hidden else headline(denied.message),
            )
            raise RefusedError("Confinement", message)
        return report


def confinement_warning(protections: dict[str, bool]) -> str:
    """What a submission can still do here; empty if it is stopped from all of it."""
    allowed = [tr(PROTECTIONS[name]) for name, holds in protections.items() if not holds]
    if not allowed:
        return ""
    return tr(
        "Warning: here a submission can still: {things}. Grade code that you do not trust on "
        "a recent Linux, or in a virtual machine.",
        things="; ".join(allowed),
    )


def _installed_versions(requirements: Iterable[str]) -> list[str]:
    versions = []
    for requirement in requirements:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions.append(metadata.version(distribution_name(requirement)))
    return versions


def _result(handin: Handin, answer: Answer, verdict: Json, graded: bool) -> Result:
    return {
        "submission": handin.submission,
        "path": handin.path,
        "student": handin.student,
        "student_id": handin.student_id,
        "system": handin.system,
        **as_the_lms_states(answer.chosen or handin.items),
        "graded": graded,
        "files": [item.name for item in answer.chosen],
        "entries": handin.entries,
        "unused": answer.unused,
        "self_reported": answer.progress,
        "change": [],
        "unchanged": answer.is_unchanged,
        "flags": [],
        **answer.located(verdict),
        "notes": answer.notes + verdict["notes"],
    }
