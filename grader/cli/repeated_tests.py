"""Runs a learner's tests many times over, to catch one that fails only now and then."""

from grader.cli.conventions import say
from grader.cli.progress_bar import with_progress_bar
from grader.cli.style import Style, as_text
from grader.core.text.language import plural, tr
from grader.core.text.listing import first_few
from grader.runner.plain_pytest import CANNOT_TELL, FAILED, PASSED, PlainPytest

_MOST_SEEDS_NAMED = 12


def repeat_tests(pytest: PlainPytest, times: int) -> int:
    """Print how many runs failed, with the first failure. Returns the exit status."""
    seeds = range(1, times + 1)
    outcomes = with_progress_bar(map(pytest.run_quietly, seeds), times, tr("Running"))
    failed = []
    first_failure = ""
    for seed, outcome in zip(seeds, outcomes, strict=True):
        if outcome.status == CANNOT_TELL:
            _print(outcome.output)
            return CANNOT_TELL
        if outcome.status == FAILED:
            failed.append(str(seed))
            first_failure = first_failure or outcome.output
    if not failed:
        say(plural(times, "{n} run, and no failure.", "{n} runs, and no failure."), "good")
        return PASSED
    _print(first_failure)
    named = first_few(failed, _MOST_SEEDS_NAMED)
    say(tr("{failed} of {times} runs failed.", failed=len(failed), times=times), "bad")
    if len(failed) < times:
        say(tr("They had PYTHONHASHSEED set to: {seeds}", seeds=named))
    return FAILED


def _print(output: str) -> None:
    Style().print(map(as_text, output.splitlines()))
