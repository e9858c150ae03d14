import pytest

from grader.core.lessons.prose import Prose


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


@pytest.mark.parametrize(
    "heading",
    [
        *("## Debrief", "## 🎓 DEBRIEF ##", "## Debrief: slices", "## Debriefing"),
        *("##\xa0Debrief", "## Bilan : les tranches", "## De\u0301brief"),
    ],
)
def test_the_debrief_stays_out_of_the_brief(heading):
    prose = Prose(f"Story.\n{heading}\nThe fix.\n### More\nWhy.\n## Sources\nA book.\n")
    assert prose.brief == "Story.\n## Sources\nA book."
    assert prose.debrief == "The fix.\n### More\nWhy."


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
