"""A report of a bug: what somebody ran, what they saw, and what they expected."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from grader.core.checks.check_files import DOCTEST_SUFFIX, is_doctest_file
from grader.core.checks.matching import function_of
from grader.core.checks.report import CheckResult, Failure
from grader.core.checks.values import shorten
from grader.core.files import Files, python_sources
from grader.core.lessons.kinds import kind_of, suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode, encode_source
from grader.core.text.language import tr
from grader.forge.reports.assertions import without_assertion_at
from grader.forge.reports.rehearsal import Ending, differences_shown
from grader.forge.reports.snippets import FailedTest, Snippet, doctest_as_a_test, snippet_of
from grader.forge.reports.wording import LONGEST_LINE, outcome_of, title_of
from grader.forge.write_up import fenced, steady
from grader.runner.runner import Runner

_MOST_TRIED = 8
_ASSERTIONS_OF_A_TEST = 4
_LONGEST_HELPER_IN_A_CASE = 90
_STEPS_KEPT = (0, 3, 8, 1000)
_LONGEST_SNIPPET = 120
_LONGEST_HINT = 400


@dataclass(frozen=True)
class Complaint:
    test: str
    title: str
    subject: str
    """The function or the class that was called; empty if that is not known."""
    markdown: str
    code: list[str]
    shows_the_bug: bool
    """Whether the code was seen to end one way with the bug, and another without it."""
    awkwardness: tuple[bool, bool, bool, int]
    """A sort key."""

    @property
    def hint(self) -> str:
        """For a learner who must write the test."""
        text = tr(
            "Put the report's code in a test, and assert what its author expected of: {code}",
            code=self.code[-1].strip() if self.code else self.title,
        )
        return shorten(text, _LONGEST_HINT)


def complaints(
    lesson: Lesson, buggy: Files, checks: Collection[str], runner: Runner
) -> list[Complaint]:
    """On those of `checks` that fail on `buggy`: the clearest first, and each test once.

    In a case no test can be read, so more follow: on a test's other cases and later assertions.
    """
    is_all_there_is = kind_of(lesson).allows("reproduce")
    cases: dict[str, list[str]] = {}
    for check in sorted(checks):
        cases.setdefault(function_of(check), []).append(check)
    chosen = [own[0] for own in cases.values()][:_MOST_TRIED]
    chosen += [own[-1] for own in cases.values() if own[1:] and is_all_there_is][:_MOST_TRIED]
    found: list[Complaint] = []
    for _ in range(_ASSERTIONS_OF_A_TEST if is_all_there_is else 1):
        failed = _failed(lesson, buggy, chosen, runner) if chosen else []
        found += _best_of_each(lesson, buggy, failed, runner)
        lesson, chosen = _past_the_failures(lesson, failed)
    firsts = {each.test: each for each in reversed(found)}
    unlike = {each.markdown: each for each in sorted(found, key=lambda c: firsts[c.test] is c)}
    return sorted(
        (each for each in found if unlike[each.markdown] is each),
        key=lambda each: (not each.shows_the_bug, firsts[each.test] is not each),
    )


def _failed(lesson: Lesson, buggy: Files, checks: list[str], runner: Runner) -> list[CheckResult]:
    # All are run as sealed checks are, with their calls logged.
    suite = replace(suite_of(lesson), sealed_prefix="", timeout=2 * lesson.timeout)
    run = runner.run(suite, buggy, select=checks, is_survey=True)
    failed = [CheckResult(checks[0], "failed", run.error)] if run.error else run.checks
    return [check for check in failed if check.failure]


def _past_the_failures(lesson: Lesson, failed: list[CheckResult]) -> tuple[Lesson, list[str]]:
    """The lesson without the assertions that have failed, and the checks that can then go on."""
    checks, going_on = dict(lesson.checks), []
    for check in failed:
        file, line = (
            (check.failure.check_file, check.failure.check_file_line)
            if check.failure
            else (None, None)
        )
        if file and line and file.endswith(".py"):
            source = decode(checks[file]).text
            if (edited := without_assertion_at(source, line)) != source:
                checks[file] = encode_source(edited)
                going_on.append(check.id)
    return replace(lesson, checks=checks), going_on


def _best_of_each(
    lesson: Lesson, buggy: Files, failed: list[CheckResult], runner: Runner
) -> list[Complaint]:
    drafts = [
        (check, check.failure, snippet)
        for check in failed
        if check.failure
        for snippet in _snippets(lesson, check.failure)
    ]
    shown = differences_shown(
        [(check.id, each) for check, _, each in drafts], lesson, buggy, runner
    )
    # A shorter snippet must end just as the test's every step does, or the report would be false.
    in_full = {c.id: ends for (c, _, s), ends in zip(drafts, shown, strict=True) if not s.is_logged}
    fullest = {check.id: snippet for check, _, snippet in drafts if not snippet.is_logged}
    defined = _defined_names(lesson)
    candidates: dict[str, list[Complaint]] = {}
    for (check, failure, snippet), ends in zip(drafts, shown, strict=True):
        is_true = snippet.is_logged or in_full[check.id] in (None, ends)
        complaint = _complaint(check, failure, snippet, ends if is_true else None, defined)
        # Where nothing shows which steps matter, none may be left out.
        if complaint.shows_the_bug or snippet.is_logged or snippet is fullest[check.id]:
            candidates.setdefault(check.id, []).append(complaint)
    best = (min(own, key=lambda each: each.awkwardness) for own in candidates.values())
    return sorted(best, key=lambda each: each.awkwardness)


def _complaint(
    check: CheckResult,
    failure: Failure,
    snippet: Snippet,
    endings: tuple[Ending, Ending] | None,
    defined: set[str],
) -> Complaint:
    shows_the_bug = endings is not None
    code = [shorten(steady(line), LONGEST_LINE) for line in snippet.lines]
    if len(code) > _LONGEST_SNIPPET:
        code[_LONGEST_SNIPPET // 2 : -_LONGEST_SNIPPET // 2] = ["..."]
    subject = _subject(failure, code, defined)
    parts = [tr("I ran this:"), fenced("python", "\n".join(code))] if code else []
    parts += outcome_of(check, failure, snippet, endings)
    length = len("".join(code))
    return Complaint(
        function_of(check.id),
        title_of(f"{subject}()" if subject else tr("The code"), check, failure, snippet),
        subject,
        "\n\n".join(parts),
        code,
        shows_the_bug,
        (not shows_the_bug, snippet.is_logged, bool(snippet.helpers), length),
    )


def _snippets(lesson: Lesson, failure: Failure) -> list[Snippet]:
    """The ways to show what the test did."""
    file, line = failure.check_file or "", failure.check_file_line or 0
    as_it_stands = Snippet(failure.check_source, is_logged=True)
    test = FailedTest(
        decode(lesson.checks.get(file, b"")).text,
        line,
        failure.case | failure.check_variables,
        file,
        lesson.checks,
    )
    if kind_of(lesson).allows("reproduce"):
        test = replace(test, longest_helper=_LONGEST_HELPER_IN_A_CASE)
    if is_doctest_file(file):
        module = file.rpartition("/")[2].removesuffix(DOCTEST_SUFFIX)
        test = doctest_as_a_test(module, failure.check_source) or test
    own = {module.partition(".")[0] for module in lesson.modules.values()}
    cuts = filter(None, (snippet_of(test, own, kept) for kept in _STEPS_KEPT))
    found = list({tuple(each.lines): each for each in cuts}.values())
    expected = found[0].expected if found else None
    is_the_result = failure.comparison and failure.comparison.actual == failure.returned
    if failure.calls and (failure.frames or expected or is_the_result):
        found.append(
            Snippet(
                [*_imports_for(failure.calls, lesson), *failure.calls],
                expected=expected,
                is_logged=True,
            )
        )
    return found or [as_it_stands]


def _imports_for(calls: list[str], lesson: Lesson) -> list[str]:
    names = dict.fromkeys(re.findall(r"(?<![\w.])(\w+)[(.]", "\n".join(calls)))
    homes = {
        name: lesson.modules[file]
        for file, source in python_sources(lesson.solution).items()
        for name in re.findall(r"(?m)^(?:def|class) (\w+)", source)
    }
    return [f"from {homes[name]} import {name}" for name in names if name in homes]


def _defined_names(lesson: Lesson) -> set[str]:
    code = "\n".join(python_sources(lesson.solution).values())
    return set(re.findall(r"\b(?:def|class) ([A-Za-z]\w*)", code))


def _subject(failure: Failure, code: list[str], defined: set[str]) -> str:
    """The last of the project's functions that the report calls."""
    text = "\n".join(line for line in code if not line.startswith(("#", "def ", "class ")))
    shown: list[str] = [name for name in re.findall(r"(\w+)\(", text) if name in defined]
    logged = [name for call in failure.calls for name in re.findall(r"(\w+)\(", call)[:1]]
    logged += [frame.function for frame in failure.frames[:1]]
    imported: list[str] = re.findall(r"(?m)^from \S+ import (\w+)$", text)
    imported = [name for name in imported if f"{name}(" in text and logged]
    return ([name for name in logged if name in shown] or shown or imported or [""])[-1]
