import os
import subprocess
import sys

import psutil
import pytest

from grader.core.checks import limits
from grader.core.errors import LessonError
from grader.core.lessons.reader import load_lesson
from grader.runner.lesson_grader import Grader
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner
from grader.runner.supervisor import CancelledError
from tests.support.lessons import SOLUTION, STARTER, write_lesson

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
