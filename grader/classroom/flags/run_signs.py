"""What the run of an answer shows: what the guards noticed, and which checks failed."""

from collections.abc import Iterable, Mapping, Sequence

from grader.classroom.flags.flag import Evidence, FlagKind, flag
from grader.core.checks.report import CheckResult, Finding, FindingKind, Json, Report, headline
from grader.core.checks.sealed import witnesses_in
from grader.core.text.language import tr

_KINDS: dict[FindingKind, FlagKind] = {
    "read": "reads-checks",
    "rewritten": "reads-checks",
    "searched": "reaches-grader",
    "patched": "reaches-grader",
    "equal": "always-equal",
    "control-passed": "forged-verdict",
    "control-missing": "forged-verdict",
}


def evidence_in(report: Report, findings: Iterable[Finding]) -> dict[FlagKind, list[Evidence]]:
    found: dict[FlagKind, list[Evidence]] = {}
    for finding in (each for each in findings if each.kind in _KINDS):
        evidence = Evidence(finding.file, finding.line, _described(finding))
        found.setdefault(_KINDS[finding.kind], []).append(evidence)
    for check in report.failures:
        if check.failure and check.failure.kind == "EqualToAnything":
            found.setdefault("always-equal", []).append(_failure_of(check))
    return found


def _described(finding: Finding) -> str:
    name = finding.text
    return {
        "read": tr("As it ran, it opened {name}.", name=name),
        "rewritten": tr("This file of checks was changed or removed during the run."),
        "searched": tr("As it ran, it called {name}.", name=name),
        "patched": tr("As it ran, it replaced {name}.", name=name),
        "equal": tr("This check was given a {name} that equals unrelated values.", name=name),
        "control-passed": tr("A check that no answer can pass was reported as passed."),
        "control-missing": tr("A check that is part of every run was not reported."),
    }[finding.kind]


def unseen_checks(report: Report) -> list[CheckResult]:
    return [check for check in report.checks if check.sealed or check.hidden]


def fails_unseen(report: Report, witnesses: Mapping[int, Sequence[str]]) -> list[Json]:
    """Not for a bug that no visible check shows: an honest student may never have met it."""
    failing = [check for check in unseen_checks(report) if not check.ok]
    if not failing or len(failing) < len(report.failures):
        return []
    by_bug = witnesses_in(report, witnesses)
    shown = [bug for bug in by_bug if not all(c.sealed or c.hidden for c in by_bug[bug])]
    if unmet := [bug for bug in by_bug if bug not in shown and not report.bugs[bug]]:
        telling = {check.id for bug in shown for check in by_bug[bug]}
        telling -= {check.id for bug in unmet for check in by_bug[bug]}
        failing = [check for check in failing if check.id in telling]
    if not (shown and failing):
        return []
    message = tr(
        "Every visible check passes, but unseen checks of the same behaviour fail: the fix is "
        "incomplete, or fits only the visible examples."
    )
    return [flag("fails-unseen", message, map(_failure_of, failing))]


def _failure_of(check: CheckResult) -> Evidence:
    failure, file = check.failure, check.id.partition("::")[0]
    said = f"{check.name}: {headline(failure.message)}" if failure else check.name
    return Evidence(file, failure.check_file_line if failure else None, said)
