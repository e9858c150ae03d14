"""Turns a run into a verdict, by comparing it with what the solution and each bug do."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from grader.core.checks.report import CheckResult, Failure, Json, Report, Run
from grader.core.text.language import tr


@dataclass(frozen=True)
class AnswerKey:
    """All that judging needs to know of the solution."""

    required: list[str]
    skipped: list[str]
    witnesses: dict[int, list[str]]
    stops_loading: list[int]

    @classmethod
    def from_runs(cls, reference: Run, alone: Mapping[int, Run]) -> Self:
        """The key, from the solution's run and, in `alone`, a run with each bug as the only one."""
        required = [check.id for check in reference.checks if check.status == "passed"]
        broken = {number: set(required) - _passed(run) for number, run in alone.items()}
        stops_loading = [number for number, run in alone.items() if run.error]
        witnesses = {}
        for number, own in broken.items():
            rivals = [broken[n] for n in broken if n != number and n not in stops_loading]
            chosen = own.difference(*rivals) or own
            witnesses[number] = [check for check in required if check in chosen]
        skipped = [check.id for check in reference.checks if check.status == "skipped"]
        return cls(required, skipped, witnesses, stops_loading)

    def packed(self) -> bytes:
        """The content of the file that stands in for a lesson's solution."""
        return json.dumps({"format": 1, **vars(self)}, indent=1).encode() + b"\n"

    @classmethod
    def from_json(cls, data: Json) -> Self:
        witnesses = {int(number): list(ids) for number, ids in data["witnesses"].items()}
        return cls(
            list(data["required"]), list(data["skipped"]), witnesses, list(data["stops_loading"])
        )


def judge(lesson_id: str, key: AnswerKey, run: Run) -> Report:
    if run.error:
        bugs = dict.fromkeys(key.witnesses, False)
        return Report(lesson_id, "error", [], bugs, run.error, run.output, run.notes)

    checks = [_without_own_skip(check, key) for check in run.checks]
    seen = {check.id for check in checks}
    never_ran = tr("This check never ran: your code changed which checks pytest found.")
    checks += [
        CheckResult(check, "failed", Failure("NotRun", never_ran))
        for check in key.required
        if check not in seen
    ]
    solved = all(check.ok for check in checks)
    passed = _passed(run)
    # No check speaks for a bug without witnesses, so only a full pass clears it.
    bugs = {n: passed.issuperset(ids) if ids else solved for n, ids in key.witnesses.items()}
    return Report(
        lesson_id, "passed" if solved else "failed", checks, bugs, None, run.output, run.notes
    )


def _passed(run: Run) -> set[str]:
    return set() if run.error else {check.id for check in run.checks if check.status == "passed"}


def _without_own_skip(check: CheckResult, key: AnswerKey) -> CheckResult:
    if check.status != "skipped":
        return check
    if check.id in key.skipped:
        return replace(check, failure=None)
    message = tr("This check was skipped, and a skip is not a pass.")
    failure = check.failure or Failure("Skipped", "")
    failure = replace(failure, message=f"{message} {failure.message}".strip())
    return replace(check, status="failed", failure=failure)
