import pytest

from grader.core.lessons.reader import load_lesson
from grader.runner.launcher import can_fork
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner
from tests.support.lessons import write_lesson
from tests.support.quick_workers import quick_workers, real_workers  # noqa: F401


@pytest.fixture(scope="session", params=["fork", "spawn"] if can_fork() else ["spawn"])
def either_runner(request):
    with Runner(forking=request.param == "fork") as runner:
        yield runner


@pytest.fixture
def grader_for(tmp_path, either_runner, runner):
    """Makes a grader for the stall lesson with some of its files replaced."""

    def make(files=None, timeout=2):
        settings = {"lesson.toml": f'title = "The stall"\ntimeout = {timeout}\n'}
        lesson = load_lesson(write_lesson(tmp_path / "stall", settings | (files or {})))
        return Grader(lesson, runner).using(either_runner)

    return make
