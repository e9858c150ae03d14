import json
from dataclasses import asdict

import pytest

from grader.core.checks.report import CheckResult, Failure, Run
from grader.core.checks.verdict import AnswerKey, judge

BROKEN = Run(error=Failure("SyntaxError", "invalid syntax"))


def run(failing="", status="failed", checks="abcd"):
    return Run([CheckResult(name, status if name in failing else "passed") for name in checks])


KEY = AnswerKey.from_runs(run(), {1: run("ac"), 2: run("bc")})


@pytest.mark.parametrize(
    ("alone", "witnesses"),
    [
        ({1: run("ac"), 2: run("bc")}, {1: ["a"], 2: ["b"]}),
        ({1: run("ab"), 2: run("abc", "timeout")}, {1: ["a", "b"], 2: ["c"]}),
        ({1: BROKEN, 2: run("b")}, {1: ["a", "c", "d"], 2: ["b"]}),
        ({1: run(), 2: run("b")}, {1: [], 2: ["b"]}),
    ],
)
def test_witnesses(alone, witnesses):
    assert AnswerKey.from_runs(run(), alone).witnesses == witnesses


@pytest.mark.parametrize(
    ("answer", "status", "fixed", "score"),
    [
        (run(), "passed", [1, 2], 1),
        (run("bc"), "failed", [1], 0.5),
        (run("d"), "failed", [1, 2], 0.99),
        (run("a", "skipped"), "failed", [2], 0.5),
        (run("a", "crashed"), "failed", [2], 0.5),
        (run(checks="bcd"), "failed", [2], 0.5),
        (Run(), "failed", [], 0),
        (BROKEN, "error", [], 0),
    ],
)
def test_a_bug_is_fixed_when_its_witnesses_pass(answer, status, fixed, score):
    report = judge("stall", KEY, answer)
    assert (report.status, report.fixed, report.score) == (status, fixed, score)


def test_only_the_solutions_own_skips_are_skips():
    key = AnswerKey.from_runs(run("d", "skipped"), {1: run("a")})
    assert judge("stall", key, run("d", "skipped")).passed
    statuses = [check.status for check in judge("stall", key, run("cd", "skipped")).checks]
    assert statuses == ["passed", "passed", "failed", "skipped"]


def test_a_bug_without_witnesses_needs_a_full_pass():
    key = AnswerKey.from_runs(run(), {1: run()})
    assert [judge("stall", key, answer).fixed for answer in (run("a"), run())] == [[], [1]]


def test_a_key_survives_json():
    assert AnswerKey.from_json(json.loads(json.dumps(asdict(KEY)))) == KEY


def test_fewer_cases_than_the_solution_has_are_no_pass():
    key = AnswerKey.from_runs(run(checks=["f::t[a]", "f::t[b]", "f::t[c]"]), {})
    assert not judge("x", key, run(checks=["f::t[a]", "f::t[z]"])).passed
