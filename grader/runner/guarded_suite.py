"""A suite as `grade` runs it: hidden checks off the disk, and a control that must fail."""

from dataclasses import replace
from itertools import pairwise

from grader.core.checks.check_files import decides_a_verdict, is_check_file
from grader.core.checks.report import Finding, Run
from grader.core.checks.sealed import is_sealed
from grader.core.checks.suite import Suite
from grader.core.files import fingerprint
from grader.core.lessons.lesson import HIDDEN
from grader.core.text.charsets import decode

_SUBJECTS = ("edges", "limits", "inputs", "results", "order", "cases", "values", "rules")
_QUALITIES = ("empty", "large", "small", "mixed", "repeated", "unusual", "other", "further")
_CLAIMS = ("hold", "agree", "are_kept", "are_right", "still_work", "match", "count", "add_up")


def guarded(suite: Suite) -> Suite:
    """Only the command knows which check is the control: to the worker it is one more check.

    Its name comes from the checks' own text, so it is the same for every student.
    """
    draw = iter(bytes.fromhex(fingerprint(suite.checks)))

    def new_name(*choices: tuple[str, ...]) -> str:
        name = "_".join(["test", *(words[next(draw) % len(words)] for words in choices)])
        while any(name in file or name.encode() in data for file, data in suite.checks.items()):
            name += "_too"
        return name

    served = {
        name: decode(data).text
        for name, data in suite.checks.items()
        # A project has too many tests to send with each job, and they are no secret.
        if decides_a_verdict(name) and (name.startswith(HIDDEN) or not suite.is_project)
    }
    file = _file_for_control(suite, served) or f"{HIDDEN}{new_name(_QUALITIES, _SUBJECTS)}.py"
    function = new_name(_QUALITIES, _SUBJECTS, _CLAIMS)
    served[file] = f"{served.get(file, '')}\n\ndef {function}():\n    assert not {next(draw) + 1}\n"
    checks = {file: b"", **suite.checks}
    return replace(suite, checks=checks, served=served, control=f"{file}::{function}")


def _file_for_control(suite: Suite, served: dict[str, str]) -> str | None:
    """A hidden one if there is any. A file of its own would cost a tenth of a run to collect."""
    takes_all = not (suite.select or suite.deselect)
    fitting = [
        name
        for name, text in served.items()
        if is_check_file(name) and takes_all and "pytestmark" not in text
    ]
    return min(fitting, key=lambda n: (not n.startswith(HIDDEN), is_sealed(n), n), default=None)


def has_taken_a_blame(run: Run, control: str) -> bool:
    """Whether the control may have met an error in teardown that was the previous check's due."""
    return any(
        check.id == control and check.status != "passed" and not check.is_torn_down and before.ok
        for before, check in pairwise(run.checks)
    )


def take_out_control(run: Run, control: str) -> None:
    """Remove the control's result from `run`, and add a finding unless it ended as it must."""
    results = [check for check in run.checks if check.id == control]
    run.checks = [check for check in run.checks if check.id != control]
    file, _, function = control.partition("::")
    if any(check.status == "passed" for check in results):
        run.findings.append(Finding("control-passed", file, None, function))
    elif not results and not run.error and any(check.status == "passed" for check in run.checks):
        run.findings.append(Finding("control-missing", file, None, function))
