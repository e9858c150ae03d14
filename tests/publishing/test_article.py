import re
from pathlib import Path

import pytest

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.publishing.article import render_brief


def parts_of(text):
    return render_brief(Lesson("id", "Title", Path(), prose=Prose(text)), lambda address: address)


def html_of(text):
    return re.sub(r"\s*\n\s*(?=<)|(?<=>)\n", "", str(parts_of(text)[0].body))


def test_sections_carry_their_kind_and_an_anchor():
    parts = parts_of("# Title\nStory\n## Watch out\na\n## The `dict`\nb\n## Watch out\nc\n")
    assert [(p.kind, p.anchor, p.heading, p.body) for p in parts] == [
        ("story", "story", "", "<p>Story</p>"),
        ("watch-out", "watch-out", "<h2>Watch out</h2>", "<p>a</p>"),
        ("other", "the-dict", "<h2>The <code>dict</code></h2>", "<p>b</p>"),
        ("watch-out", "watch-out-1", "<h2>Watch out</h2>", "<p>c</p>"),
    ]


def test_an_example_is_followed_by_its_output():
    assert html_of("```python\npass\n```\n```output\n<b>\n```") == (
        '<figure class="snippet"><pre tabindex="0"><code><span class="k">pass</span></code></pre>'
        '</figure><figure class="output"><figcaption>Output</figcaption>'
        '<pre tabindex="0"><samp>&lt;b&gt;</samp></pre></figure>'
    )


def test_code_in_an_unknown_language_stays_inside_its_list_item():
    assert html_of("1. Run:\n   ```nonesuch\n   a < b\n   ```\n2. Look") == (
        '<ol><li><p>Run:</p><figure class="snippet"><pre tabindex="0"><code>a &lt; b</code></pre>'
        "</figure></li><li><p>Look</p></li></ol>"
    )


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Two:\n- a\n- b", "<p>Two:</p><ul><li>a</li><li>b</li></ul>"),
        ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("- a\n    - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("- a\n\n  b\n- c", "<ul><li><p>a</p><p>b</p></li><li><p>c</p></li></ul>"),
        ("It gave\n42. Odd.", "<p>It gave\n42. Odd.</p>"),
        ("# Other", '<h2 id="other">Other</h2>'),
    ],
)
def test_markdown_reads_as_on_github(markdown, expected):
    assert html_of(markdown) == expected


def test_tables_keep_their_alignment():
    assert '<td align="right">1</td>' in html_of("| n |\n|--:|\n| 1 |")


def test_a_link_may_be_defined_in_another_section():
    assert 'href="https://example.org"' in html_of("[a]\n## Sources\n\n[a]: https://example.org")


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("<script>alert(1)</script>\n\nHi", "<p>Hi</p>"),
        ('<img src="a.png" onerror="alert(1)">', '<p><img src="a.png"></p>'),
        ("[a](javascript:alert(1))", '<p><a rel="noopener noreferrer">a</a></p>'),
        ('<span class="button" style="top:0" id="x">a</span>', "<p><span>a</span></p>"),
        ("</section></main><!-- note -->a", "<p>a</p>"),
    ],
)
def test_html_is_sanitised(markdown, expected):
    assert html_of(markdown).replace("<p></p>", "") == expected
