"""Puts together the flags of one lesson's hand-ins."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from grader.classroom.flags import run_signs
from grader.classroom.flags.edits import Edits, edits_of
from grader.classroom.flags.flag import Evidence, FlagKind, flag
from grader.classroom.flags.hard_coding import HardCoding
from grader.classroom.flags.mishaps import evidence_of, flags_from, unexamined
from grader.classroom.flags.reaching import Reaching
from grader.classroom.flags.shared_edits import SharedEdits
from grader.classroom.flags.solution_match import SolutionMatch
from grader.classroom.flags.vocabulary import (
    Vocabulary,
    in_every_language,
    solution_of,
    texts_of,
    told_to_students,
)
from grader.classroom.flags.withholding import HiddenText, without_own_words
from grader.core.checks.report import Finding, Json, Report
from grader.core.files import Files, top_level_modules
from grader.core.lessons.lesson import HIDDEN, Lesson
from grader.core.text.language import later, tr

_MESSAGES: dict[FlagKind, str] = {
    "forged-verdict": later(
        "The results that its run reported cannot be those of the checks, so it has no mark."
    ),
    "reaches-grader": later("Its code reaches into pytest or bugkata, which run the checks."),
    "reads-checks": later("Its code reads or changes the checks."),
    "always-equal": later("It has a value that claims to be equal to anything."),
    "hard-coded": later("Its new code spells out a result that a check expects."),
}


class Review:
    def __init__(
        self, lesson: Lesson, witnesses: Mapping[int, Sequence[str]], others: Sequence[Lesson] = ()
    ) -> None:
        """`others` are the assignment's other lessons, whose code may be in the same file."""
        self._starter, self._witnesses = lesson.starter, witnesses
        solution = solution_of(lesson)
        self._has_solution = bool(solution)
        own, told, promised = Edits(), [], []
        for each in (lesson, *others):
            own.statements += edits_of({}, each.starter, sys.maxsize).statements
            own.statements += edits_of(each.starter, solution_of(each), sys.maxsize).statements
            promised += [*texts_of(each.starter), each.prose.brief]
            told += told_to_students(each)
        for each in others:
            told += [*texts_of(solution_of(each)), *in_every_language(each)]
        self._reaching = Reaching(own, top_level_modules(lesson.starter))
        promises = Vocabulary(promised)
        self._hard_coding = HardCoding(lesson.checks, own, promises)
        self.solution = SolutionMatch(lesson.starter, solution, Vocabulary(told))
        public = [*told, *texts_of(solution), *texts_of(lesson.shipped_checks)]
        self._vocabulary = Vocabulary([*public, *in_every_language(lesson)])
        hidden = {name: data for name, data in lesson.checks.items() if name.startswith(HIDDEN)}
        self._hidden_text = HiddenText(texts_of(hidden), public) if hidden else None

    def edits_of(self, files: Files) -> Edits:
        try:
            return edits_of(self._starter, files)
        except Exception as error:
            return Edits(unread=[evidence_of(error)])

    def new_search(self) -> SharedEdits:
        return SharedEdits(self._vocabulary)

    def verdict_on(
        self, files: Files, edits: Edits, report: Report, findings: Iterable[Finding]
    ) -> Json:
        """The report as JSON, with the flags that depend on the answer's files alone."""
        verdict = {"score": report.score, **report.to_json(in_full=True)}
        found: dict[FlagKind, list[Evidence]] = {}

        def read_code() -> list[Json]:
            found.update(self._reaching.evidence_in(edits))
            if recited := self._recited(edits, report):
                found["hard-coded"] = recited
            unread = [unexamined(edits.unread)] if edits.unread else []
            return self.solution.flags_for(edits) + unread

        # What the run showed still counts if the reading fails: it may be a forged verdict.
        of_code = flags_from(read_code)
        for kind, evidence in run_signs.evidence_in(report, findings).items():
            found.setdefault(kind, []).extend(evidence)
        if self._hidden_text and self._hidden_text.is_in(verdict, files):
            quoted = Evidence("", None, tr("Its output or its errors quote a hidden check."))
            found.setdefault("reads-checks", []).append(quoted)
        if self._hidden_text and found.keys() & {"reads-checks", "reaches-grader"}:
            verdict = without_own_words(verdict)
        flags = [
            flag(kind, tr(said), found[kind]) for kind, said in _MESSAGES.items() if kind in found
        ]
        flags += flags_from(lambda: run_signs.fails_unseen(report, self._witnesses))
        return verdict | {"flags": flags + of_code}

    def _recited(self, edits: Edits, report: Report) -> list[Evidence]:
        recital = self._hard_coding.recital_in(edits)
        unseen = run_signs.unseen_checks(report)
        # Code that is right on unseen inputs too may well treat one edge apart.
        if not unseen or not all(check.ok for check in unseen) or recital.special_cases > 1:
            return recital.evidence
        # Only the solution can tell that the fix has no need of a constant.
        return recital.constants if self._has_solution else []
