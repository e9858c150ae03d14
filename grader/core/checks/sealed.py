"""What a learner is told of sealed checks: one concrete call, and never their source."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from grader.core.checks.matching import counterparts
from grader.core.checks.report import CheckResult, Comparison, Failure, Report, headline
from grader.core.text.language import tr

SEALED = "sealed/"


def is_sealed(name: str, prefix: str = SEALED) -> bool:
    """Whether a check, or a file under checks/, is sealed. With no `prefix`, all of them are."""
    return name.startswith(prefix) and not name.startswith(("hidden/", "forbid::"))


def seal(report: Report, prefix: str = SEALED) -> None:
    """Take the sealed checks' source out of `report`, and withhold what became of each."""
    if report.error and report.error.check_file and is_sealed(report.error.check_file, prefix):
        report.error = replace(report.error, check_source=[], check_line=None)
    report.checks = [
        replace(check, sealed=True, withheld=True, failure=_as_a_broken_promise(check))
        if is_sealed(check.id, prefix)
        else check
        for check in report.checks
    ]


def witnesses_in(
    report: Report, witnesses: Mapping[int, Sequence[str]]
) -> dict[int, list[CheckResult]]:
    """By bug, the checks of `report` that speak for it."""
    known = [check for checks in witnesses.values() for check in checks]
    matched = counterparts(dict.fromkeys(known), (check.id for check in report.checks))
    ids = {
        bug: {each for check in checks for each in matched[check] or [check]}
        for bug, checks in witnesses.items()
    }
    return {bug: [check for check in report.checks if check.id in ids[bug]] for bug in ids}


def expose(
    report: Report, witnesses: Mapping[int, Sequence[CheckResult]], covered: Collection[int]
) -> None:
    """Show one failure of each `covered` bug: those of which the learner sees no other sign."""
    is_all_green = all(check.hidden for check in report.shown_failures)
    exposed: dict[str, int] = {}
    for bug in covered:
        if check := next((each for each in witnesses[bug] if each.sealed and not each.ok), None):
            check.withheld = False
            exposed.setdefault(check.id, bug)
    bugs = [exposed[check.id] for check in report.checks if check.id in exposed]
    if bugs and is_all_green:
        note = tr("Not yet: the checks you can see pass, but bug {n} is still there.", n=bugs[0])
        report.notes.append(note)
    else:
        report.notes += [
            tr("Bug {n} passes the checks you can see, but it is still there.", n=bug)
            for bug in bugs
        ]


def expose_any(report: Report) -> None:
    """Where nothing else says why the answer fails, show the first sealed check that does."""
    failing = [check for check in report.failures if check.sealed]
    if failing and all(check.withheld or check.hidden for check in report.failures):
        failing[0].withheld = False
        report.notes.append(
            tr("Not yet: the checks you can see pass, but your code breaks another promise.")
        )


def _as_a_broken_promise(check: CheckResult) -> Failure | None:
    if check.failure is None:
        return None
    failure = replace(check.failure, check_source=[], check_line=None, case={})
    if not failure.calls:
        # With no call to show, the check's parameters are all that there is of its input.
        return replace(failure, case=check.failure.case)
    call, has_raised = failure.calls[-1], bool(failure.frames)
    comparison, returned = failure.comparison, failure.returned
    if has_raised:
        if failure.promised:
            failure.message += "\n" + tr("It was promised to give {value}.", value=failure.promised)
        return failure
    if missing := re.search(r"DID NOT RAISE (?:<class ')?([\w.]+)", failure.message):
        wanted = tr("to raise {error}", error=missing[1].rpartition(".")[2])
        comparison = Comparison("raises", returned or "None", missing[1], wanted)
    is_sided = comparison and comparison.rows[0][2] == "-"
    if comparison and is_sided and comparison.actual == returned:
        came, wanted = tr("came back"), comparison.wanted
        rows = [[came, comparison.actual, "+"], [tr("promised"), wanted, "-"]]
        failure.comparison = replace(comparison, rows=rows)
        failure.message = tr(
            "{call} gave {actual}; promised: {wanted}", call=call, actual=returned, wanted=wanted
        )
        return failure
    if comparison and is_sided:
        rows = [[tr("found"), comparison.actual, "+"], [tr("promised"), comparison.wanted, "-"]]
        failure.comparison = replace(comparison, rows=rows)
    if returned not in (None, "None"):
        failure.calls = [*failure.calls[:-1], f"{call}  # {tr('came back')}: {returned}"]
    # Below its first line, pytest's summary names the check's own variables.
    said = failure.message if comparison else headline(failure.message)
    failure.message = tr("After {call}: {message}", call=call, message=said)
    return failure
