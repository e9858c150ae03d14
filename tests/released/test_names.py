"""Programs written against a release keep working: its names import, and take their arguments."""

import importlib
import inspect
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.signatures import describe, parameters
from tests.support.lessons import HALF_FIXED, write_lesson

RELEASED = json.loads((Path(__file__).parent / "format-1/names.json").read_bytes())
LINUX_ONLY = "grader.runner.confining"


def assert_takes(function, released):
    """New parameters may follow the released ones, if they can be left out."""
    now = parameters(function)
    assert now[: len(released)] == released, function
    assert all(each.endswith("=") or each[0] == "*" for each in now[len(released) :]), function


@pytest.mark.parametrize("path", RELEASED)
def test_each_released_name_imports_and_takes_its_arguments(path):
    if path == LINUX_ONLY and sys.platform != "linux":
        pytest.skip("it has only ever loaded on Linux")
    module = importlib.import_module(path)
    assert module.__name__ == path
    starred = {}
    exec(f"from {path} import *", starred)
    for name, released in RELEASED[path].items():
        thing = getattr(module, name)
        assert starred[name] is thing and name in dir(module)
        if inspect.isfunction(thing):
            assert pickle.loads(pickle.dumps(thing)) is thing
        assert type(describe(thing)) is type(released), name
        if isinstance(released, list):
            assert_takes(thing, released)
        elif released:
            for member, member_parameters in released.items():
                assert hasattr(thing, member), f"{name}.{member}"
                if member_parameters is not None:
                    assert_takes(getattr(thing, member), member_parameters)


def test_a_name_that_was_never_released_is_still_missing():
    with pytest.raises(ImportError):
        exec("from grader.core.lesson import no_such_name")
    with pytest.raises(ImportError):
        importlib.import_module("grader.core.no_such_module")


PROGRAM = """
import sys
from pathlib import Path

import grader.core.bugs
from grader.authoring.mutation import *
from grader.authoring.mutation.rules import bounds
from grader.core import rules
from grader.core.lesson import Lesson, load_lesson
from grader.core.progress import Progress
from grader.learning.game import Game
from grader.learning.play import Play
from grader.runner.grading import Grader, read_bounded
from grader.runner.running import Runner
from grader.runner.suite import Suite

lesson = load_lesson(Path(sys.argv[1]))
assert isinstance(lesson, Lesson) and not lesson.is_chapter
assert isinstance(lesson.cut, grader.core.bugs.Cut) and grader.core.verdict.judge
assert bounds.range_off_by_one.pattern is PATTERNS["range-off-by-one"]
assert list(Suite.of(lesson, hidden=True).checks) == ["test_stall.py"]
assert read_bounded(lesson.path / "lesson.toml", original_size=1).startswith(b"title")
with Runner() as runner:
    play = Play(Game(), lesson, runner)
    assert play.stakes == rules.Stakes.of(lesson, 0)
    assert rules.solution_price(stakes=play.stakes, state=Progress().of("stall")) == 75
    print(Grader(lesson, runner).check(lesson.cut.with_bugs({2})).bugs)
print(lesson.cut.with_bugs({2})["stall.py"].decode(), end="")
"""


def test_a_program_written_against_the_first_release_runs(tmp_path):
    command = [sys.executable, "-W", "error", "-c", PROGRAM, write_lesson(tmp_path / "stall")]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.stderr, done.stdout) == ("", "{1: True, 2: False}\n" + HALF_FIXED)
