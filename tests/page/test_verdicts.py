"""Which runs a verdict in the page takes, with the terminal's runner in place of Pyodide."""

from dataclasses import replace

import pytest

from grader.browser.verdicts import check
from grader.core.checks.limits import out_of_time
from grader.core.checks.report import Run
from grader.core.lessons.reader import load_lesson
from grader.publishing.bundles import bundle_data
from tests.support.lessons import SOLUTION, write_lesson

SEALED = "from stall import label\ndef test_label(): assert label('a b') == 'A B'\n"


class NativeAttempt:
    def __init__(self, runner):
        self.runner, self.ran, self.is_busy = runner, [], False

    def run(self, suite, files, plugins, **options):
        if self.is_busy:
            return Run(error=out_of_time(2))
        run = self.runner.run(suite, files, **options)
        self.ran += [check.id for check in run.checks]
        return run

    def pass_over(self):
        pass


@pytest.fixture
def lesson(tmp_path):
    return load_lesson(write_lesson(tmp_path / "stall", {"checks/sealed/test_more.py": SEALED}))


def test_a_large_lessons_other_sealed_checks_wait_until_its_bugs_are_fixed(lesson, runner):
    bundle, attempt = bundle_data(lesson, runner) | {"is_large": True}, NativeAttempt(runner)
    assert check(attempt, bundle, {})["untried"] == 1
    assert "sealed/test_more.py::test_label" not in attempt.ran

    attempt.ran.clear()
    report = check(attempt, bundle, {"stall.py": SOLUTION, "tests/test_mine.py": "assert False"})
    assert report["status"] == "passed"
    assert report["notes"][0].startswith("tests/test_mine.py was not run")
    assert attempt.ran == bundle["key"]["required"]
    narrow = SOLUTION.replace("name.title()", "name.title() if ' ' not in name else name")
    report = check(attempt, bundle, {"stall.py": narrow})
    assert report["status"] == "failed" and all(bug["fixed"] for bug in report["bugs"])


def test_a_case_uses_a_run_again_unless_it_timed_out(lesson, runner):
    bundle, attempt = bundle_data(replace(lesson, kind="case"), runner), NativeAttempt(runner)
    attempt.is_busy = True
    assert check(attempt, bundle, {})["status"] == "error"
    attempt.is_busy = False
    for _ in range(2):
        report = check(attempt, bundle, {"test_astray.py": ""})
        assert report["status"] == "failed"
        assert "test_astray.py was not run: your tests count only in my_tests/." in report["notes"]
    assert attempt.ran == bundle["key"]["required"]
