"""A Debrief is found however it is headed, and nothing of it is in the brief."""

import pytest

from grader.core.lessons.prose import Prose

HEADINGS = [
    *("## Debrief", "## 🎓 DEBRIEF ##", "## Debrief: slices", "## Debriefing", "##\xa0Debrief"),
    *("# Debrief", "### Debrief", "###### Debrief", "## 4. Debrief", "## IV) Debrief"),
    *("## **Debrief**:", "## _Debrief_", "## The Debrief", "## Part 2: Debrief", "## De-brief"),
    *("## :tada: Debrief", "## [Debrief](#top)", "## Solution and debrief", "##Debrief"),
    *("Debrief\n---", "Debrief\n===", "<h2>Debrief</h2>", '<H3 align="center">\nDebrief\n</H3>'),
    *(
        "## Bilan : les tranches",
        "## De\u0301brief",
        "### Le bilan",
        "# 3 – Bilan",
        "## D&eacute;brief",
    ),
    *("**Debrief**", "**Bilan :**", "> ## Debrief", "- ## Debrief"),
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_debrief_stays_out_of_the_brief(heading):
    prose = Prose(f"Story.\n{heading}\nThe fix.\n### More\nWhy.\n# Sources\nA book.\n")
    assert prose.brief == "Story.\n# Sources\nA book."
    assert prose.debrief == "The fix.\n### More\nWhy."


@pytest.mark.parametrize("heading", ["## Debrief", "Debrief\n---", "<h2>Debrief</h2>"])
@pytest.mark.parametrize(
    "above",
    [
        "- item",
        "> quote",
        "```python\nf()",
        "<!-- note",
        "<div>\ntext",
        "a|b\n-|-",
        "$$\nx",
        "[^1]: a",
    ],
)
def test_nothing_that_is_left_open_takes_the_debrief_in(above, heading):
    prose = Prose(f"Story.\n\n{above}\n{heading}\n\nSECRET\n\n```python\nx\n```\n")
    assert "SECRET" not in prose.brief and prose.debrief.startswith("SECRET")


@pytest.mark.parametrize(
    "text",
    [
        "<details>\n<summary><b>Debrief</b></summary>\n\nSECRET\n\n</details>",
        "<details><summary>Spoiler</summary>\n\n## Debrief\nSECRET\n\n</details>",
        "**Debrief:** SECRET",
        "<h2>Debrief</h2><p>SECRET</p>",
        "# Debrief\n## Why\nSECRET",
        "### Debrief\n### Why\nSECRET",
        "## Debrief\n<details>\n\n## Why\nSECRET\n\n</details>",
        "## Debrief\nA\n## Sources\nB\n## Debrief\nSECRET",
    ],
)
def test_all_that_belongs_to_it_is_hidden(text):
    prose = Prose(f"Story.\n\n{text}\n")
    assert "SECRET" not in prose.brief and "SECRET" in prose.debrief
    assert "SECRET" not in Prose(prose.debrief_under("Debrief")).brief


@pytest.mark.parametrize(
    "text",
    [
        "# Debriefing the pilots\nStory.",
        "Story.\n### Bilan carbone\nText.",
        "Story.\n## Le bilan carbone\nText.",
        "Story.\n\n**Bilan :** il manque deux euros.",
        "The **Debrief** says more, as does `<h2>Debrief</h2>`.",
        "```python\n# Debrief\n```",
    ],
)
def test_a_mere_mention_hides_nothing(text):
    assert (Prose(text).brief, Prose(text).debrief) == (text, "")


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("A\n## Debrief\nB", "A\n## Auflösung\nSECRET"),
        ("A\n### Debrief\nB\n## Sources", "A\n### Auflösung\nSECRET\n## Quellen"),
        ("A\n## Debrief\nB", "A\n## Mehr\n## Auflösung\nSECRET"),
    ],
)
def test_a_translation_has_it_where_the_original_does(original, translation):
    prose = Prose(translation, original=Prose(original))
    assert "SECRET" not in prose.brief and prose.debrief == "SECRET"


def test_each_part_has_the_definitions_that_it_uses_and_no_others():
    prose = Prose(
        "Story[^a], [shown] and `[fix]`.\n\n[^s]: SECRET\n    [fix]\n\n[fix]: SECRET.png\n"
        "[^never]: SECRET\n\n## Debrief\nWhy[^s].\n\n> [^a]: One\n>     two.\n\n[shown]: a.png\n"
    )
    assert prose.brief == "Story[^a], [shown] and `[fix]`.\n\n[^a]: One\n    two.\n\n[shown]: a.png"
    assert prose.debrief == "Why[^s].\n\n[^s]: SECRET\n    [fix]\n\n[fix]: SECRET.png"
    assert prose.layout.public_lines() == [1, 2, 5, 8, 12, 13, 15]
