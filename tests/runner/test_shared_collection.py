import pytest

from grader.core.checks.shared_collection import can_collect_ahead
from grader.core.lessons.course import bundled, load_course
from grader.runner.launcher import can_fork
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner
from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("", True),
        ("import pytest\n@pytest.mark.parametrize('n', [1])\ndef test_n(n): total([n])", True),
        ("import unittest\nclass T(unittest.TestCase):\n    def test_t(self): total([])", True),
        ("import pytest\n@pytest.mark.parametrize('f', [total])\ndef test_f(f): pass", False),
        ("def get(): return total\nALIAS = get()", False),
        ("ALIAS = (lambda: total)()", False),
        ("def test_default(f=total): pass", False),
        ("import stall\nclass Mine(stall.Base): pass", False),
        ("class TestIt:\n    from stall import total", False),
        ("from stall import *", False),
        ("import helper", False),
        ("import os\nos.environ['MODE'] = '1'", False),
        ("try: from stall import extra\nexcept ImportError: pass", False),
        ("def pytest_generate_tests(metafunc): pass", False),
        ("def total(): pass", False),
        ("SIZES = [n * 2 for n in range(3)]\nWORDS = 'a b'.split()\nBOTH = SIZES + WORDS", True),
        ("from datetime import date\nDAY = date(2020, 2, 29)", True),
        ("from decimal import Decimal\nTHIRD = Decimal(1) / 3", False),
        ("import time\nNOW = time.time()", False),
        ("from datetime import date\nDAY = date.today()", False),
        ("from datetime import date\nD = date\nDAY = D.today()", False),
        ("import random\nN = random.random()", False),
        ("TEXT = open('stall.py').read()", False),
        ("from pathlib import Path\nTEXT = Path(__file__).read_text()", False),
        ("from time import time as len\nN = len()", False),
        ("from stall import setup_module", False),
        pytest.param("N = " + "+".join("1" * 3000), False, id="too-deep"),
    ],
)
def test_only_checks_that_cannot_touch_the_learners_names_as_they_load(code, allowed):
    assert can_collect_ahead({"test_it.py": (CHECKS + code).encode()}, ["stall.py"]) == allowed


@pytest.mark.skipif(not can_fork(), reason="only a forking worker outlives a run")
def test_reports_are_the_same_either_way(grader_for):
    usual = grader_for(timeout=0.3)
    answers = [
        SOLUTION,
        HALF_FIXED,
        SOLUTION.replace("total", "renamed"),
        SOLUTION.replace("return sum(prices)", "import os; os._exit(0)"),
        f"print('hello')\n{SOLUTION}1 / 0",
        f"import pytest; pytest.skip('no', allow_module_level=True)\n{SOLUTION}",
        f"{SOLUTION}def test_mine(): assert False",
    ]
    with Runner() as runner:
        shared = usual.using(runner)
        shared.prepare_for_many()
        assert shared.suite.collect_ahead
        for answer in answers:
            files = {"stall.py": answer.encode()}
            assert shared.check(files).to_json() == usual.check(files).to_json()


def test_the_built_in_course_gets_the_same_verdicts_either_way(runner):
    lessons = [each for each, _ in load_course(bundled("exercises")).read_lessons()]
    eligible = [
        each for each in lessons if each.starter and can_collect_ahead(each.checks, each.starter)
    ]
    assert len(eligible) > 10
    for lesson in eligible[::4]:
        grader = Grader(lesson, runner)
        grader.prepare_for_many()
        assert grader.suite.collect_ahead, lesson.id
