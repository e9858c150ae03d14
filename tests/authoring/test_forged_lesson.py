"""`bugkata forge` as an author meets it, and its bugs as a learner does."""

import shutil
import textwrap
from pathlib import Path

import pytest

from grader.core.bugs.annotations import read_annotations
from grader.core.checks.report import Run
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import read_lesson
from grader.forge.trials import BugTester, Planted, candidates
from grader.forge.write_up import annotated_starter

SHOP = """\
def is_adult(age):
    # The law decides.
    # Ask before changing it.
    return age >= 18  # years
    # That is all.


def first(items):
    return items[0]
"""
TESTS = """\
from shop import *
def test_limit(): assert is_adult(18)
def test_child(): assert not is_adult(3)
def test_first(): assert first([1, 2, 3]) == 1
"""


@pytest.fixture
def forge(bugkata):
    def run(*options, module=SHOP, checks=None, out="out", seed=1, status=0):
        Path("shop.py").write_bytes(module.encode())
        for name, text in (checks or {"test_shop.py": TESTS}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)
            options += ("--checks", name)
        existed = Path(out).exists()
        result = bugkata(
            "forge", "shop.py", "--out", out, f"--seed={seed}", *options, status=status
        )
        assert Path(out).exists() == (existed or status == 0)
        assert Path("shop.py").read_bytes() == module.encode()
        return result.output

    return run


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def forged():
    lesson, problems = read_lesson(Path("out"))
    assert not problems
    return lesson


def changed_lines(original):
    """The lines of the learner's copy that differ, as (number, text)."""
    old, new = original.splitlines(), forged().starter["shop.py"].decode().splitlines()
    return [(n, b.strip()) for n, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b]


def test_the_lesson_verifies_and_plays(forge, bugkata, tmp_path):
    assert "with 2 bugs" in forge()
    bugkata("verify", "--strict", "out")
    assert "0 of 2" in bugkata("check", "out", status=1).output
    [copy] = (tmp_path / "workspace").glob("*/shop.py")
    assert "BUG" not in copy.read_text()
    shutil.copy("shop.py", copy)
    assert "Solved" in bugkata("check", "out").output


@pytest.mark.parametrize(
    "module", [SHOP, SHOP.replace("    ", "\t").replace("\n", "\r\n")], ids=["plain", "tabs-crlf"]
)
def test_only_the_lines_that_the_hints_name_differ(forge, module):
    forge(module=module)
    assert [[hint.cost for hint in bug.hints] for bug in forged().bugs] == [[5, 10, 15]] * 2
    assert [bug.hints[0].text for bug in forged().bugs] == [
        "Look in is_adult, in shop.py.",
        "Look in first, in shop.py.",
    ]
    assert [bug.hints[2].text for bug in forged().bugs] == [
        f"Look at line {n}: {text}" for n, text in changed_lines(module)
    ]


def test_the_symptom_says_what_failed_and_the_debrief_where(forge):
    forge()
    story, debrief = Path("out/lesson.md").read_text().split("## Debrief")
    assert "assert not is_adult(3)" in story
    assert "expected: 1\n  actual: 3" in story
    assert "@@ shop.py, first @@\n- return items[-1]\n+ return items[0]" in debrief


def test_fewer_bugs_come_with_a_note(forge):
    assert "Only 2 of the 5 bugs" in forge("--bugs=5")
    assert len(forged().bugs) == 2


@pytest.mark.usefixtures("real_workers")
def test_a_seed_decides_the_lesson(forge):
    assert "Only" not in forge("--bugs=1")
    assert len(forged().bugs) == 1
    forge("--bugs=1", out="again")
    assert contents("again") == contents("out")

    def differs(seed):
        forge("--bugs=1", out=f"seed-{seed}", seed=seed)
        return contents(f"seed-{seed}") != contents("out")

    assert any(map(differs, range(2, 10)))


def test_a_symptom_holds_no_memory_address(forge):
    tests = "from shop import *\ndef test_first(): {1: 1}[first([1, object()])]\n"
    forge("--bugs=1", checks={"test_shop.py": tests})
    assert "KeyError: <object object>" in Path("out/lesson.md").read_text()


@pytest.mark.parametrize(
    ("module", "tests", "said"),
    [
        (SHOP, TESTS.replace("== 1", "== 2"), "test_shop.py::test_first"),
        (SHOP, "import shop\ndef test_loads(): assert shop.first\n", "catch no fair bug"),
        (SHOP + "def broken(:\n", TESTS, "shop.py:10: SyntaxError"),
    ],
    ids=["failing", "blind", "syntax-error"],
)
def test_without_a_lesson_nothing_is_written(forge, module, tests, said):
    output = forge(module=module, checks={"test_shop.py": tests}, status=1)
    assert said in output
    assert "nothing was written" in output


def test_an_existing_folder_is_left_alone(forge, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/notes.txt").write_text("mine")
    forge(status=2)
    assert contents("out") == {Path("notes.txt"): b"mine"}


def test_files_that_would_overwrite_each_other_are_refused(forge):
    assert "same name" in forge(checks={"a/test_it.py": TESTS, "b/test_it.py": TESTS}, status=2)
    assert "module itself" in forge("--checks=shop.py", status=2)


def test_unittest_with_several_files_a_helper_and_data(forge):
    checks = {
        "test_age.py": "import unittest, shop, ages\n"
        "class Age(unittest.TestCase):\n"
        "    def test_limit(self): self.assertTrue(shop.is_adult(ages.LIMIT))\n",
        "test_first.py": "import pathlib, shop\n"
        "def test_first():\n"
        "    assert shop.first(pathlib.Path(__file__).with_name('row.txt').read_text()) == 'a'\n",
        "ages.py": "LIMIT = 18\n",
        "row.txt": "abc",
    }
    assert "with 2 bugs" in forge(checks=checks)
    assert forged().visible_checks == {name: text.encode() for name, text in checks.items()}


def test_a_bug_comment_of_the_authors_is_left_out_with_a_note(forge):
    module = SHOP.replace("    return items", "    # BUG: fails when empty\n    return items")
    assert "left out" in forge(module=module)
    assert len(forged().bugs) == len(changed_lines(SHOP)) == 2


def test_a_slow_test_gets_a_longer_timeout(forge):
    tests = f"""\
import shop, time
def test_slow():
    assert shop.first([1, 2]) == 1
    end = time.process_time() + {Lesson.timeout * 0.18}
    while time.process_time() < end: pass
"""
    forge("--bugs=1", module="def first(a):\n    return a[0]\n", checks={"test_shop.py": tests})
    assert forged().timeout == 4 * Lesson.timeout


def lesson_of(body, tests=""):
    source = "def f(a, b):\n" + textwrap.indent(body, "    ") + "\n"
    checks = {"test_shop.py": f"from shop import f\n{tests}\ndef test_loads(): assert f\n".encode()}
    files = {"shop.py": source.encode()}
    return Lesson("shop", "Shop", Path(), starter=files, solution=files, checks=checks)


@pytest.mark.parametrize(
    ("pattern", "body", "call", "is_fair"),
    [
        ("wrong-operator", "while a > 0:\n    a -= b\nreturn a", "f(3, 1) == 0", False),
        ("wrong-operator", "return a + b", "f('x', 'y') == 'xy'", False),
        ("wrong-operator", "return a + b", "f(3, 4) == 7", True),
    ],
    ids=["hangs", "subtracts-text", "fair"],
)
def test_only_fair_bugs_are_kept(runner, pattern, body, call, is_fair):
    lesson = lesson_of(body, f"def test_it(): assert {call}")
    tester = BugTester(lesson, runner.run(suite_of(lesson), lesson.solution))
    [candidate] = candidates(lesson, [pattern])
    assert bool(tester.trial(runner, candidate)) == is_fair


def test_no_bug_leaves_an_unused_variable_behind():
    lesson = lesson_of("ready = g()\nreturn 1 if a and ready else 2")
    assert [each.mutant.after for each in candidates(lesson, ["incomplete-condition"])] == [
        "return 1 if ready else 2"
    ]


@pytest.mark.parametrize(
    ("pattern", "body", "hint"),
    [
        (
            "setup-in-loop",
            "# So far.\nn = 0\ng()\nfor x in a:\n    n += x\nreturn n",
            "Look at line 5: n = 0",
        ),
        ("forgotten-update", "g()\n\na.append(b)\nh()", "Something is missing after line 2."),
    ],
)
def test_the_last_hint_names_the_right_line(pattern, body, hint):
    lesson = lesson_of(body)
    [found] = candidates(lesson, [pattern])
    bug = Planted(found.file, found.mutant, frozenset(), Run([]))
    annotations = read_annotations(annotated_starter(lesson.solution, [bug], (1, 2, 3)), Path())
    assert annotations.stripped["shop.py"].decode() == found.mutant.source
    assert annotations.bugs[0].hints[2].text == hint
