import subprocess
import sys

import pytest

from grader.core.lessons.prose import Prose
from tests.support.lessons import write_lesson


def test_the_story_and_the_known_sections():
    headings = [
        *("Fun fact", "Watch out", "Think about it", "Learning objectives", "Key concepts"),
        *("Concept detail", "If it went wrong", "Sources", "Debrief"),
    ]
    prose = Prose("Mira is short.\n" + "".join(f"## {h}\nText.\n" for h in [*headings, "In C#"]))
    assert prose.story == "Mira is short."
    kinds = [heading.lower().replace(" ", "-") for heading in headings]
    assert [section.kind for section in prose.sections] == ["story", *kinds, "other"]
    assert (prose.sections[-1].heading, prose.sections[-1].line) == ("In C#", 21)


def test_a_heading_in_a_code_block_is_code():
    text = "````markdown\n```\n## Debrief\n```\n````"
    assert (Prose(text).brief, Prose(text).debrief) == (text, "")


@pytest.mark.parametrize("pad", ["", "   ", "\t"])
def test_python_followed_by_output_is_an_example(pad):
    lines = ["```python", "print(1)", "```", "It prints:", "~~~output", "1", "~~~"]
    (example,) = Prose("".join(f"{pad}{line}\n" for line in lines)).examples
    assert (example.code.code, example.output.code, example.code.first) == ("print(1)\n", "1\n", 1)


@pytest.mark.parametrize("between", ["## Sources\n", "```text\nx\n```\n"])
def test_output_elsewhere_makes_no_example(between):
    assert Prose(f"```python\nf()\n```\n{between}```output\n1\n```\n").examples == []


@pytest.mark.parametrize(("first", "rest"), [("- ", "  "), ("> ", "> "), ("> 1. ", ">    ")])
def test_an_example_may_stand_in_a_list_or_a_quote(first, rest):
    lines = ["```python", "if x:", "\tf()", "```", "```output", "1", "```"]
    (example,) = Prose(first + f"\n{rest}".join(lines)).examples
    assert (example.code.code, example.output.first) == ("if x:\n\tf()\n", 5)


def test_a_heading_inside_details_starts_no_section():
    prose = Prose("A\n\n<details>\n\n## More\n\n</details>\n\nSources\n---\nB")
    assert [section.kind for section in prose.sections] == ["story", "sources"]


def test_reading_a_lesson_parses_no_prose_and_splitting_it_needs_no_package(tmp_path):
    program = """if True:
        import pathlib, sys
        from grader.core.lessons.reader import read_lesson
        lesson, _ = read_lesson(pathlib.Path(sys.argv[1]), language="fr")
        assert "grader.core.lessons.layout" not in sys.modules
        assert lesson.prose.debrief and "markdown" not in sys.modules
    """
    lesson = write_lesson(tmp_path, {"lesson.fr.md": "Histoire.\n## Bilan\nVoilà."})
    subprocess.run([sys.executable, "-c", program, lesson], check=True)


def test_the_marks_under_an_indented_traceback_open_no_fence():
    assert list(Prose("It says\n    a / b\n    ~~~^~~\n\n    ~~~~\n").code_blocks()) == []
