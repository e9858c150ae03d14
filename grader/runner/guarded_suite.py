"""A suite as `grade` runs it: hidden checks off the disk, and among them one that must fail."""

from dataclasses import replace

from grader.core.checks.check_files import decides_a_verdict
from grader.core.checks.report import Finding, Run
from grader.core.checks.suite import Suite
from grader.core.files import fingerprint
from grader.core.lessons.lesson import HIDDEN

_SUBJECTS = ("edges", "limits", "inputs", "results", "order", "cases", "values", "rules")
_QUALITIES = ("empty", "large", "small", "mixed", "repeated", "unusual", "other", "further")
_CLAIMS = ("hold", "agree", "are_kept", "are_right", "still_work", "match", "count", "add_up")


def guarded(suite: Suite) -> Suite:
    """Only the command knows which check is the control: to the worker it is one more hidden one.

    Its name comes from the checks' own text, so it is the same for every student.
    """
    draw = iter(bytes.fromhex(fingerprint(suite.checks)))

    def one_of(words: tuple[str, ...]) -> str:
        return words[next(draw) % len(words)]

    stem = f"test_{one_of(_QUALITIES)}_{one_of(_SUBJECTS)}"
    while any(name.endswith(f"{stem}.py") for name in suite.checks):
        stem += "_too"
    file = f"{HIDDEN}{stem}.py"
    function = f"test_{one_of(_QUALITIES)}_{one_of(_SUBJECTS)}_{one_of(_CLAIMS)}"
    checks = {
        **suite.checks,
        file: f"def {function}():\n    assert not {next(draw) + 1}\n".encode(),
    }
    served = [
        name
        for name in checks
        # A project has too many tests to send with each job, and they are no secret.
        if decides_a_verdict(name) and (name.startswith(HIDDEN) or not suite.is_project)
    ]
    return replace(suite, checks=checks, served=tuple(served), control=f"{file}::{function}")


def take_out_control(run: Run, control: str) -> None:
    """Remove the control's result from `run`, and add a finding unless it ended as it must."""
    results = [check for check in run.checks if check.id == control]
    run.checks = [check for check in run.checks if check.id != control]
    file, _, function = control.partition("::")
    if any(check.status == "passed" for check in results):
        run.findings.append(Finding("control-passed", file, None, function))
    elif not results and not run.error and any(check.status == "passed" for check in run.checks):
        run.findings.append(Finding("control-missing", file, None, function))
