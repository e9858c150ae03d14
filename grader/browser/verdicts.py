"""From the editor's files to a report."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from grader.browser.bundled_lesson import BundledLesson
from grader.browser.runs import Attempt
from grader.core.checks.check_files import is_check_file
from grader.core.checks.matching import function_of
from grader.core.checks.own_tests import MY_TESTS, own_tests
from grader.core.checks.report import Json, Report, Run
from grader.core.checks.reproduction import Trials, add_reproductions, try_tests
from grader.core.checks.sealed import is_sealed
from grader.core.checks.submission import accept
from grader.core.checks.suite import Suite
from grader.core.files import Files, fingerprint
from grader.core.game.regressions import look_back
from grader.core.text.language import tr

RunSuite = Callable[..., Run]

_SETTLED = ("passed", "failed", "skipped")

_last_runs: dict[str, Run] = {}
"""A change in a case is to the code or to the tests, so the other runs are used again."""


def check(
    attempt: Attempt, bundle: Json, texts: dict[str, str], memory: Json | None = None
) -> Json:
    """The report, with the `memory` of it to pass to the next call."""
    lesson = BundledLesson.of(bundle)
    offered, is_case = lesson.offered(texts), lesson.kind.allows("reproduce")
    submission = accept(lesson.suite.starter, offered, checks=lesson.suite.checks)
    earlier = dict(_last_runs)
    _last_runs.clear()

    def run(suite: Suite, files: Files, **options: Any) -> Run:
        name = fingerprint(lesson.id, suite.checks, files, ascii(options))
        if name in earlier:
            attempt.pass_over()
        done = earlier.get(name) or attempt.run(suite, files, lesson.plugins, **options)
        # A page counts elapsed time, so a timeout may be a busy device's and not the code's.
        if is_case and not done.error and all(each.status in _SETTLED for each in done.checks):
            _last_runs[name] = done
        return done

    trials, untried = Trials(), 0
    if submission.error:
        report = lesson.kind.judge(lesson.id, lesson.key, Run(error=submission.error))
    else:
        report, untried = _judge_code(lesson, submission.files, run)
        report.notes[:0] = [*submission.notes, *_tests_not_run(lesson, offered)]
        if is_case:
            trials = _try_tests(lesson, submission.files, own_tests(offered), run)
    if is_case:
        add_reproductions(report, lesson.key.witnesses, trials)
    code = {name: data for name, data in offered.items() if not name.startswith(MY_TESTS)}
    memory = look_back(memory, lesson.suite.starter, code, report)
    return {**report.to_json(), "isCase": is_case, "untried": untried, "memory": memory}


def _tests_not_run(lesson: BundledLesson, offered: Files) -> list[str]:
    """As in the terminal, a verdict runs the learner's tests only from a case's own folder."""
    added = [name for name in offered if is_check_file(name) and name not in lesson.suite.starter]
    if lesson.kind.allows("reproduce"):
        return [
            tr("{file} was not run: your tests count only in my_tests/.", file=name)
            for name in added
            if not name.startswith(MY_TESTS)
        ]
    return [
        tr(
            "{file} was not run: only this lesson's own checks are. To try your own input, open "
            "the console.",
            file=name,
        )
        for name in added
    ]


def _judge_code(lesson: BundledLesson, code: Files, run: RunSuite) -> tuple[Report, int]:
    """The report, and how many sealed checks it has left untried.

    A large lesson has hundreds. While a bug's witnesses fail, the others can change no verdict.
    """
    key, prefix = lesson.key, lesson.suite.sealed_prefix
    chosen = {function_of(check) for checks in key.witnesses.values() for check in checks}
    chosen |= {function_of(check) for check in key.required if not is_sealed(check, prefix)}
    required = [check for check in key.required if function_of(check) in chosen]
    if not (lesson.is_large and 0 < len(required) < len(key.required)):
        return lesson.kind.judge(lesson.id, key, run(lesson.suite, code, key=vars(key))), 0
    fewer = replace(key, required=required)
    first = run(lesson.suite, code, key=vars(fewer), select=sorted(chosen))
    report = lesson.kind.judge(lesson.id, fewer, first)
    if any(key.witnesses[bug] and not is_fixed for bug, is_fixed in report.bugs.items()):
        return report, len(key.required) - len(required)
    rest = run(lesson.suite, code, key=vars(key), leave_out=[check.id for check in first.checks])
    return lesson.kind.judge(lesson.id, key, replace(rest, checks=first.checks + rest.checks)), 0


def _try_tests(lesson: BundledLesson, code: Files, tests: Files, run: RunSuite) -> Trials:
    def on_each(some: Files) -> tuple[Run, dict[int, Run]]:
        suite, beside = lesson.suite_of(some)
        on_answer = run(suite, {**code, **beside})
        versions = lesson.versions.items()
        return on_answer, {n: run(suite, {**v, **beside}, is_unseen=True) for n, v in versions}

    return try_tests(tests, on_each)
