"""What cannot be shown as it was written is reported, at its line."""

from pathlib import Path

import pytest

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.core.text.language import speaking
from grader.markup.document import rendered, rendering_problems


def problems_of(text):
    return rendering_problems(Lesson("id", "Title", Path("id"), prose=Prose(text)))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("A\n![b](https://example.org/b.png)", 2, "nothing is loaded from elsewhere"),
        ('<p>\n<img src="//example.org/b.png">\n</p>', 2, "nothing is loaded from elsewhere"),
        ("![b][c]\n\n[c]: data:image/png;base64,AA", 3, "is not shown"),
        ("[a](ftp://example.org)", 1, "ftp://example.org is left out"),
        ("[a](https://example .org)", 1, "https://example .org is left out"),
        ("- a\n  ```mermaid\n  graph\n  ```", 2, "mermaid block"),
        ("A\n$\\nonesuch x$", 2, "uses \\nonesuch"),
        ("$\\begin{tikz}a\\end{tikz}$", 1, "uses \\begin{tikz}"),
        ("$\\href{a}{b}$", 1, "uses \\href"),
        *((f"${tex}$", 1, "malformed") for tex in ("\\frac{a}", "{a", "a}", "a^", "a&b", "5% a")),
        ("$\\def\\a{\\a}\\a$", 1, "malformed"),
        ("$\\color{red} a$", 1, "without the colour"),
        ("A\nlist<int> b", 2, "<int> is shown as text"),
        ('<div>\n<iframe src="a"></iframe>\n</div>', 2, "<iframe> is left out"),
        ("<style>\np {}\n</style>", 1, "<style> is left out"),
        ('A\n<span style="color: red">b</span>', 2, "style of <span>"),
        ("<details>\n<summary>A</summary>\n**b**\n</details>", 3, "beside an HTML tag"),
        ("```python\nf()", 1, "``` is never closed"),
        ("<!-- note", 1, "<!-- is never closed"),
        ("A[^1]", 1, "[^1] is not defined"),
        ("[^1]: A", 1, "[^1] is never used"),
        ("A[^1]\n\n[^1]: a\n[^1]: b", 4, "defined twice"),
        ("A[^1]\n\n[^1]: $\\nonesuch$", 3, "uses \\nonesuch"),
        ("a|b\n-|-\n1|2|3", 3, "more cells"),
        ("a|b\n-|-|-", 2, "makes no table"),
        ("> [!DANGER]\n> a", 1, "makes no alert"),
        ("- > [!NOTE]\n  > a", 1, "makes no alert"),
        ("## Before the debrief\nA\n## Debrief", 1, "shown to all"),
        ("## Quick debrief", 1, "only guessed"),
        ("## Debrief\n$\\nonesuch$", 2, "uses \\nonesuch"),
    ],
)
def test_it_is_reported_with_file_line_and_remedy(text, line, cause):
    [problem] = problems_of(f"Story.\n\n{text}\n")
    assert (problem.file, problem.line) == (Path("id/lesson.md"), line + 2)
    assert cause in problem.cause and problem.remedy and problem.severity == "warning"


def test_front_matter_is_reported():
    assert "Front matter" in problems_of("---\ntitle: A\n---\nStory.")[0].cause


@pytest.mark.parametrize("text", ["list<int> a", "Pair<A> a", "in <module> a", "the <script> tag"])
def test_what_only_looks_like_a_tag_stays_text(text):
    assert "".join(rendered(Prose(text)).brief[0].body.itertext()).strip() == text


@pytest.mark.parametrize(
    "text", ["[^abc] `[^1]`", "a < b > c <!-- d -->", '<a href="#top" target="_blank">a</a><br>']
)
def test_what_loses_nothing_is_not_reported(text):
    assert problems_of(text) == []


def test_one_rendering_is_reported_in_each_language():
    with speaking("fr"):
        assert "jamais appelée" in problems_of("[^1]: A")[0].cause
    assert "never used" in problems_of("[^1]: A")[0].cause
