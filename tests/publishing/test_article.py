import re
from pathlib import Path

import pytest

from grader.core.lessons.lesson import Lesson
from grader.core.lessons.prose import Prose
from grader.core.text.language import speaking
from grader.publishing.article import Renderer, render_brief


def parts_of(text):
    return render_brief(Lesson("id", "Title", Path(), prose=Prose(text)), lambda address: address)


def html_of(text):
    return re.sub(r"\s*\n\s*(?=<)|(?<=>)\n", "", str(parts_of(text)[0].body))


def test_sections_carry_their_kind_and_an_anchor():
    parts = parts_of("# Title\nStory\n## Watch out\na\n## The `dict`\nb\n## Watch out\nc\n")
    assert [(p.kind, p.anchor, p.heading, p.body) for p in parts] == [
        ("story", "title", "", "<p>Story</p>"),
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
        '<ol><li>Run:<figure class="snippet"><pre tabindex="0"><code>a &lt; b</code></pre>'
        "</figure></li><li>Look</li></ol>"
    )


def test_only_the_title_is_a_first_level_heading():
    assert html_of("# Other") == '<h2 id="other">Other</h2>'


def test_a_section_with_no_anchor_of_its_own_takes_no_others():
    assert [part.anchor for part in parts_of("A\n## Story\n## ?\n")] == [
        "story-1",
        "story",
        "other",
    ]


def test_a_formula_is_mathml():
    assert html_of("$x^2$") == (
        '<p><span class="formula-inline"><math display="inline">'
        "<mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math></span></p>"
    )


def test_boxes_alerts_and_links_back_have_names_in_the_pages_language():
    text = "- [x] a[^1]\n- [ ] b\n\n> [!WARNING]\n> c\n\n[^1]: d"
    with speaking("fr"):
        html = "".join(part.body for part in parts_of(text))
    labels = ["Tâche faite", "Tâche à faire", "Retour à l’appel de la note 1"]
    assert re.findall('aria-label="(.*?)"', html) == labels
    assert '<div class="alert alert-warning"><p class="alert-title">Avertissement</p>' in html
    assert "Warning" in html_of(text)


def test_the_page_and_the_debrief_each_list_their_own_footnotes():
    text = "A[^a]\n## More\nB[^b]\n\n[^s]: SECRET\n\n## Debrief\nC[^s][^a]\n\n[^a]: a\n[^b]: b\n"
    parts, prose = parts_of(text), Prose(text)
    page = "".join(part.body for part in parts)
    debrief = Renderer(prose, lambda address: address).render(prose.debrief)
    assert [part.kind for part in parts] == ["story", "other", "footnotes"]
    assert "SECRET" not in page and "SECRET" in debrief
    ids = re.findall(' id="(.*?)"', str(page) + str(debrief))
    assert sorted(ids) == sorted(re.findall('href="#(.*?)"', str(page) + str(debrief)))
    assert len(set(ids)) == 8


@pytest.mark.parametrize("text", ["Story [a]\n## Debrief\n", "Story\n## Debrief\n"])
def test_the_story_or_any_text_renders_alone(text):
    prose = Prose(f"{text}\n[a]: https://example.org")
    renderer = Renderer(prose, lambda address: address)
    assert renderer.render(prose.story) == parts_of(prose.text)[0].body
    assert "https://example.org" in renderer.render("See [a].")


def test_tables_keep_their_alignment():
    assert '<td align="right">1</td>' in html_of("| n |\n|--:|\n| 1 |")


def test_a_link_may_be_defined_in_another_section():
    assert 'href="https://example.org"' in html_of("[a]\n## Sources\n\n[a]: https://example.org")


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("<script>alert(1)</script>\n\nHi", "<p>Hi</p>"),
        ('<img src="a.png" onerror="alert(1)">', '<img alt="" src="a.png">'),
        ("[a](javascript:alert(1))", '<p><a rel="noopener noreferrer">a</a></p>'),
        ('<span class="alert" style="top:0" id="page:main">a</span>', "<p><span>a</span></p>"),
        ('<p data-alert="x" data-note="y">a</p>', "<p>a</p>"),
        ("</div></div><!-- note -->a", "a"),
        ('a <input type="text"> <math><mi>b</mi></math>', "<p>a  b</p>"),
        (
            "![a](//example.org/a.png)",
            '<p><a href="//example.org/a.png" rel="noopener noreferrer">a</a></p>',
        ),
    ],
)
def test_html_is_sanitised(markdown, expected):
    assert html_of(markdown).replace("<p></p>", "") == expected


def test_text_in_a_formula_stays_text():
    assert "<mtext>&lt;img&gt;&amp;</mtext>" in html_of(r"$\text{<img>\&}$")
