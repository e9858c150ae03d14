"""`run`, and the questions that one can put to a trace."""

import subprocess
import sys

import pytest

from grader.core.lessons.programs import program_among
from tests.support.lessons import write_lesson, write_tree

PROGRAM = """\
import sys
from stall import total

if __name__ == "__main__":
    print(sys.argv[1:], total([int(word) for word in input().split()]))
    sys.exit(3)
"""
LOOP = """\
class Till:
    def __init__(self):
        self.coins = 0

    def add(self, price):
        self.coins += price


def total(prices):
    till, count = Till(), 0
    for price in prices[1:]:
        till.add(price)
        count += 1
    ring(count)
    return till.coins


def ring(count):
    return count


cheapest, label = min, str.title
"""


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "grader", "run", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def test_the_prompt_has_the_learners_code_as_it_stands(bugkata, workspace):
    bugkata("start", "stall")
    write_tree(workspace / "stall", {"stall.py": LOOP, "code.py": "raise SystemExit('shadow')"})
    done = run(typed="total([1, 2, 3])\ntotal(None)\nfor n in (1, 2):\n    print(stall.ring(n))\n")
    assert (done.returncode, done.stdout.split()) == (0, ["5", "1", "2"])
    assert done.stderr.count("File ") == 1
    assert 'stall.py", line 11, in total' in done.stderr
    assert not list(workspace.rglob("__pycache__"))


def test_the_prompt_takes_up_a_save_and_keeps_the_learners_variables(bugkata, workspace):
    bugkata("start", "stall")
    (workspace / "stall/stall.py").write_text("def total(:\n")
    typed = "basket = [7]\n_ = open('stall.py', 'w').write('total = sum')\ntotal(basket)\n"
    done = run(typed=typed)
    assert "stall did not load" in done.stderr
    assert done.stdout.splitlines()[-1] == "7"


def test_a_program_gets_the_input_and_the_arguments_and_gives_its_status(course, workspace):
    files = {"starter/till.py": PROGRAM, "solution/till.py": PROGRAM}
    write_lesson(course / "market/01-stall", files)
    done = run("--", "stock", "--prompt", typed="1 2 3\n")
    assert (done.returncode, done.stdout) == (3, "['stock', '--prompt'] 5\n")
    assert run("stall", "--prompt", typed="total([1, 2])").stdout.strip() == "2"


def test_run_says_why_it_cannot(bugkata, workspace):
    assert "no program" in bugkata("run", "stall", "--", "3", status=2).stderr
    assert "chapter" in bugkata("run", "reading", status=2).stderr
    (workspace / "stall/stall.py").unlink()
    assert "stall.py is missing" in bugkata("run", "stall", status=2).stderr


@pytest.mark.parametrize(
    ("files", "program"),
    [
        ({"a.py": "name = input()"}, "a.py"),
        ({"a.py": "def main(): input()\nmain()"}, "a.py"),
        ({"a.py": "def ask(): input()", "b.py": "import a\nif __name__ == '__main__': a"}, "b.py"),
        ({"a.py": "def ask(): input()"}, None),
        ({"a.py": "def f(): pass\nif __name__ == '__main__': print(f())"}, None),
        ({"a.py": "def f(input): return input\nprint(f(1))"}, None),
        ({"a.py": "input(("}, None),
    ],
)
def test_a_program_is_code_that_reads_input_when_it_is_started(files, program):
    assert program_among({name: text.encode() for name, text in files.items()}) == program


@pytest.fixture
def looping(bugkata, workspace):
    bugkata("start", "stall")
    (workspace / "stall/stall.py").write_text(LOOP)


def test_following_a_variable_keeps_only_the_lines_that_change_it(bugkata, looping):
    steps = bugkata("trace", "--follow", "coins", "--json").json["steps"]
    changes = [(step["line"], step["changes"]) for step in steps if step["kind"] == "line"]
    assert changes == [(3, {"self.coins": "0"}), (6, {"self.coins": "3"})]


def test_the_last_change_is_not_where_the_value_was_only_passed_on(bugkata, looping):
    shown = bugkata("trace", "--last-change", "count").stdout
    assert "count last changed at stall.py:13, in total." in shown
    assert "ring(" not in shown
    assert "stall.py:13" in bugkata("trace", "--last-change", "count", "--follow", "price").stdout


def test_an_unknown_variable_is_answered_with_the_known_ones(bugkata, looping):
    assert "Choose from: prices" in bugkata("trace", "--follow", "sum", status=2).stderr
