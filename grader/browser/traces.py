"""Records one check, or one of the learner's own tests, for the stepper."""

from dataclasses import asdict, replace

from grader.browser.bundled_lesson import BundledLesson
from grader.browser.runs import Attempt
from grader.core.checks.own_tests import MY_TESTS, own_tests
from grader.core.checks.report import Json
from grader.core.checks.submission import accept


def trace(
    attempt: Attempt,
    bundle: Json,
    texts: dict[str, str],
    focus: Json,
    leave_out: list[str],
    step_into: list[str],
) -> list[Json]:
    """`focus` is the check as the report has it. `leave_out` are those that hang or do not load."""
    lesson = BundledLesson.of(bundle)
    offered, suite, check = lesson.offered(texts), lesson.suite, focus["id"]
    files = accept(suite.starter, offered, checks=suite.checks).files
    if "reproduces" in focus:
        check = check.removeprefix(MY_TESTS)
        leave_out = [each.removeprefix(MY_TESTS) for each in leave_out]
        tests = {name: data for name, data in own_tests(offered).items() if name not in leave_out}
        suite, beside = lesson.suite_of(tests)
        suite, files = replace(suite, unreadable=()), {**files, **beside}
    # `verify` has shown that no check depends on the many that would run before it.
    is_alone = lesson.is_large and "reproduces" not in focus and check in lesson.key.required
    run = attempt.run(
        suite,
        files,
        lesson.plugins,
        focus=check,
        trace=True,
        trace_trees=True,
        leave_out=leave_out,
        first_call=focus["detail"]["first_call"] if focus["detail"] else 0,
        # In a large lesson a whole trace would reach its limit long before the bug.
        trace_depth=1 if lesson.is_large else 0,
        step_into=step_into,
        **({"select": [check]} if is_alone else {}),
    )
    return [asdict(step) for step in run.trace]
