import os
import subprocess
import sys
import time

import psutil
import pytest

from grader.core.checks import limits
from grader.core.checks.suite import Suite
from grader.core.errors import LessonError
from grader.core.lessons.reader import load_lesson
from grader.runner.lesson_grader import Grader
from grader.runner.meter import Meter
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner
from grader.runner.supervisor import Attempt, CancelledError
from tests.support.lessons import SOLUTION, STARTER, write_lesson

pytestmark = pytest.mark.usefixtures("real_workers")

LOOP = {"stall.py": b"while True: pass\n"}


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_queueing_for_a_busy_cpu_is_not_a_timeout(grader_for, monkeypatch):
    monkeypatch.setattr(limits, "waiting_seconds", lambda timeout: 0.3)
    grader = grader_for(timeout=0.5)
    pin = f"import os, time; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    work = "end = time.process_time() + 0.25\nwhile time.process_time() < end: pass\n"
    hog = [sys.executable, "-S", "-c", pin + "end = time.time() + 20\nwhile time.time() < end: 0"]
    # Sessions of their own, or the scheduler may treat the crowd as one.
    hogs = [subprocess.Popen(hog, start_new_session=True) for _ in range(5)]
    try:
        assert grader.check({"stall.py": (pin + work + SOLUTION).encode()}).passed
    finally:
        for process in hogs:
            process.kill()
            process.wait()


def test_a_cancelled_run_leaves_the_runner_ready(grader_for):
    grader = grader_for(timeout=60)
    asked = iter(range(100))
    with pytest.raises(CancelledError):
        grader.check(LOOP, cancelled=lambda _run: next(asked) > 40)
    assert grader.check(grader.lesson.solution).passed


def test_a_worker_that_was_killed_is_replaced(tmp_path):
    lesson = load_lesson(write_lesson(tmp_path / "stall"))
    before = set(psutil.Process().children())
    with Runner() as runner:
        grader = Grader(lesson, runner)
        grader.check(lesson.starter)
        for worker in set(psutil.Process().children()) - before:
            worker.kill()
            worker.wait()
        assert grader.check(lesson.solution).passed


def test_a_closed_runner_leaves_no_process_and_no_files(tmp_path, monkeypatch, runner):
    grader = Grader(load_lesson(write_lesson(tmp_path / "stall")), runner)
    grader.check(grader.lesson.starter)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    before = set(psutil.Process().children(recursive=True))
    results = in_parallel(lambda own, files: grader.using(own).check(files), [{}, LOOP, LOOP], 2)
    assert next(results).status == "error"
    results.close()
    assert set(psutil.Process().children(recursive=True)) <= before
    assert not list((tmp_path / "tmp").iterdir())


def test_a_failing_solution_is_the_lessons_fault(grader_for):
    with pytest.raises(LessonError, match=r"test_stall.py:5: The solution fails .*test_total"):
        grader_for({"solution/stall.py": STARTER})


MANY = """
import pytest
from stall import cheapest, total
@pytest.fixture(scope="class")
def shared(): yield
class TestTotal:
    @pytest.mark.parametrize("n", range(1, 41))
    def test_total(self, shared, n): assert total([n]) == n
def test_cheapest(): assert cheapest([2, 3]) == 2
"""


def test_one_loop_under_many_checks_is_bounded_and_changes_no_mark(grader_for):
    grader = grader_for({"checks/test_stall.py": MANY}, timeout=0.3)
    looping = SOLUTION.replace("return sum(prices)", "while True: pass")
    report = grader.check({"stall.py": looping.encode()})
    kinds = [check.failure and check.failure.kind for check in report.checks]
    assert kinds == ["Timeout"] * 3 + ["NotTried"] * 37 + [None]
    assert report.bugs == {1: False, 2: True}


def test_a_breach_falls_on_the_check_that_made_it(either_runner, monkeypatch):
    measure = Attempt._breach

    def late(attempt, meter):
        """Measure only once the next check has been at work, as can happen at any look."""
        while attempt._check == "test_it.py::test_fine" and attempt._stage.size_of("output") < most:
            (attempt._stage.folder / "go").touch()
            time.sleep(0.01)
        return measure(attempt, meter)

    most = limits.PRINTED_BYTES + 1
    monkeypatch.setattr(Attempt, "_breach", late)
    code = (
        "import os, time\ndef fine():\n    while not os.path.exists('go'): time.sleep(0.01)\n"
        "def loud():\n    while True: print('x' * 999)\n"
    )
    checks = {"test_it.py": b"import m\ndef test_fine(): m.fine()\ndef test_loud(): m.loud()\n"}
    run = either_runner.run(Suite(checks, 20, [], []), {"m.py": code.encode()})
    assert [check.failure and check.failure.kind for check in run.checks] == [None, "OutputLimit"]


@pytest.mark.parametrize(
    "body",
    ["while True: pass", "end = time.process_time() + 0.4\n    while time.process_time() < end: 0"],
)
def test_the_limit_holds_where_cpu_time_is_under_reported(grader_for, monkeypatch, body):
    look = Meter.look

    def understated(meter):
        look(meter)
        meter.cpu_seconds = meter.waiting_seconds = 0.0

    monkeypatch.setattr(Meter, "look", understated)
    monkeypatch.setattr(limits, "waiting_seconds", lambda timeout: 1)
    code = "import time\n" + SOLUTION.replace("    return sum", f"    {body}\n    return sum")
    report = grader_for(timeout=0.3).check({"stall.py": code.encode()})
    assert [check.status for check in report.checks] == ["timeout", "passed", "passed"]
