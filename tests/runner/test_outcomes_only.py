from grader.core.checks.suite import Suite

CODE = "from unittest.mock import ANY\ndef two(): return 2\ndef vague(): return ANY\n"
CHECKS = b"""
from plums import two, vague
def test_right(): assert two() == 2
def test_wrong(): assert two() == 3
def test_vague(): assert vague() == 3
"""


def test_checks_end_alike_when_their_failures_are_not_described(runner):
    suite = Suite({"sealed/test_it.py": CHECKS}, 2, [], [])
    for is_terse in (False, True):
        run = runner.run(suite, {"plums.py": CODE.encode()}, outcomes_only=is_terse)
        kinds = [check.failure and check.failure.kind for check in run.checks]
        assert kinds == [None, "AssertionError", "EqualToAnything"]
        assert bool(run.checks[1].failure.calls) != is_terse
