"""A failing test, worded as a user's complaint."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from grader.core.lessons.lesson import Lesson
from grader.forge.reports.complaints import complaints

SOLUTION = """
class Shelf:
    def __init__(self):
        self.jars = []

    def add(self, jar):
        if not jar:
            raise ValueError("a jar needs a name")
        self.jars.append(jar.lower())
        print(len(self.jars), "jars")

    def first(self):
        return self.jars[0] if self.jars else None
"""
BUGGY = (
    SOLUTION.replace(".lower()", "")
    .replace("if not jar:", "if jar is None:")
    .replace(" if self.jars else None", "")
    .replace('"jars")', '"jar")')
)
OPENING = "import unittest\nimport pytest\nfrom pantry import Shelf\n"
HELPERS = b"""
from pantry import Shelf
def stocked():
    shelf = Shelf()
    shelf.add("Fig")
    return shelf
"""
CASES = {
    "only what matters": (
        """
        def test_it():
            unused = 1
            shelf = Shelf()
            shelf.add("Fig")
            assert len(shelf.jars) == 1
            assert "fig" == shelf.first()
        """,
        "shelf = Shelf() shelf.add('Fig') shelf.first() I get: 'Fig' I expected: 'fig'",
    ),
    "a turn of a loop, after setUp": (
        """
        class Jars(unittest.TestCase):
            def setUp(self):
                self.shelf = Shelf()
            def test_it(self):
                for name in ["fig", "Yam"]:
                    with self.subTest(name):
                        self.shelf.add(name)
                        self.assertEqual(self.shelf.jars[-1], name.lower())
        """,
        "shelf = Shelf() name = 'Yam' shelf.add(name) shelf.jars[-1] "
        "I get: 'Yam' I expected: 'yam'",
    ),
    "an exception that is due": (
        """
        @pytest.mark.parametrize("name", [""])
        def test_it(name):
            with pytest.raises(ValueError, match="needs a name"):
                Shelf().add(name)
        """,
        "name = '' Shelf().add(name) It does not object as it should. I expected it to raise "
        "`ValueError`. Its message should match: 'needs a name'",
    ),
    "a crash": (
        "def test_it():\n    assert Shelf().first() == None\n",
        "Shelf().first() It stops with: IndexError: list index out of range I expected: None",
    ),
    "inside an except": (
        """
        def test_it():
            try:
                Shelf().add(None)
            except ValueError as error:
                assert len(Shelf().jars) == 0
                assert Shelf().first() is None
        """,
        "try: Shelf().add(None) except ValueError as error: Shelf().first() "
        "It stops with: IndexError: list index out of range I expected: None",
    ),
    "a helper from another file": (
        """
        from helpers import stocked
        def test_it():
            assert stocked().first() == "fig"
        """,
        "def stocked(): shelf = Shelf() shelf.add('Fig') return shelf stocked().first() "
        "I get: 'Fig' I expected: 'fig'",
    ),
    "printing": (
        """
        def test_it(capsys):
            Shelf().add("fig")
            out, _ = capsys.readouterr()
            assert out.strip() == "1 jars"
        """,
        "Shelf().add('fig') It prints: '1 jar' I expected: '1 jars'",
    ),
}


@pytest.mark.parametrize(("test", "told"), CASES.values(), ids=CASES)
def test_a_complaint_has_code_that_shows_the_bug_and_what_was_expected(runner, test, told):
    solution, buggy = ({"pantry.py": text.encode()} for text in (SOLUTION, BUGGY))
    checks = {"test_pantry.py": (OPENING + dedent(test)).encode(), "helpers.py": HELPERS}
    lesson = Lesson(
        "x", "x", Path(), starter=buggy, solution=solution, checks=checks, is_project=True
    )
    (complaint,) = complaints(lesson, buggy, ["test_pantry.py"], runner)
    words = " ".join(re.sub(r"```\w*", "", complaint.markdown).split())
    assert words == f"I ran this: from pantry import Shelf {told}"
    assert complaint.shows_the_bug


@pytest.mark.parametrize(("kind", "count"), [("exercise", 1), ("case", 2)])
def test_a_case_tells_of_each_assertion_that_fails(runner, kind, count):
    solution, buggy = ({"pantry.py": text.encode()} for text in (SOLUTION, BUGGY))
    test = "def test_it():\n    assert Shelf().first() is None\n"
    test += "    pytest.raises(ValueError, Shelf().add, '')\n"
    checks = {"test_pantry.py": (OPENING + test).encode()}
    lesson = Lesson(
        "x",
        "x",
        Path(),
        kind=kind,
        starter=buggy,
        solution=solution,
        checks=checks,
        is_project=True,
    )
    told = complaints(lesson, buggy, ["test_pantry.py::test_it"], runner)
    assert [each.code[-1] for each in told] == ["Shelf().first()", "Shelf().add('')"][:count]


def test_a_complaint_that_cannot_be_run_alone_keeps_every_step(runner):
    solution, buggy = ({"pantry.py": text.encode()} for text in (SOLUTION, BUGGY))
    fixture = "@pytest.fixture(params=[1])\ndef shelf(request, tmp_path):\n    yield Shelf()\n"
    test = "def test_it(shelf):\n    shelf.add('Fig')\n    assert shelf.first() == 'fig'\n"
    checks = {"conftest.py": (OPENING + fixture).encode(), "test_pantry.py": test.encode()}
    lesson = Lesson(
        "x", "x", Path(), starter=buggy, solution=solution, checks=checks, is_project=True
    )
    (complaint,) = complaints(lesson, buggy, ["test_pantry.py"], runner)
    assert complaint.code[-2:] == ["shelf.add('Fig')", "shelf.first()"]
