"""Markdown comes out as on GitHub."""

import re
from html import escape

import pytest

from grader.core.lessons.prose import Prose
from grader.markup.document import rendered


def outline(element):
    shown = [value for name, value in element.items() if name in ("href", "src", "start")]
    shown += [name for name in element.attrib if name == "checked"]
    inner = (outline(child) + escape(child.tail or "", False) for child in element)
    return (
        f"{{{' '.join([element.tag, *shown])}|{escape(element.text or '', False)}{''.join(inner)}}}"
    )


def outline_of(text):
    document = rendered(Prose(text))
    assert document.flaws == []
    return re.sub(r"\n(?=[{}])", "", outline(document.brief[0].body))[len("{div|") : -1]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("- ```py\n  a\n\n  b\n  ```\n- c", "{ul|{li|{pre|{code|a\n\nb}}}{li|c}}"),
        ("> ```\n> *a*\n> ```", "{blockquote|{pre|{code|*a*}}}"),
        ("Two:\n- a\n- b", "{p|Two:}{ul|{li|a}{li|b}}"),
        ("- a\n  - b\n- c", "{ul|{li|a{ul|{li|b}}}{li|c}}"),
        ("1. a\n   - b\n     1) c", "{ol|{li|a{ul|{li|b{ol|{li|c}}}}}}"),
        ("- a\n    - b\n-\tc\n\t- d", "{ul|{li|a{ul|{li|b}}}{li|c{ul|{li|d}}}}"),
        ("- a\n\n  b\n- c", "{ul|{li|{p|a}{p|b}}{li|{p|c}}}"),
        ("3) a\n4) b\n- c\n* d", "{ol 3|{li|a}{li|b}}{ul|{li|c}}{ul|{li|d}}"),
        ("It gave\n42. Odd.", "{p|It gave\n42. Odd.}"),
        ("> a\nb\n\n> c", "{blockquote|{p|a\nb}}{blockquote|{p|c}}"),
        ("- [ ] a\n- [x] b", "{ul|{li|{input|} a}{li|{input checked|} b}}"),
        (
            "Text\na | b\n-|-\n`x\\|y`",
            "{p|Text}{table|{thead|{tr|{th|a}{th|b}}}{tbody|{tr|{td|{code|x|y}}{td|}}}}",
        ),
        ("|a|\n|-|\n- b", "{table|{thead|{tr|{th|a}}}}{ul|{li|b}}"),
        ("<details>\n<summary>A</summary>\n\n*b*\n\n</details>", "{details|{summary|A}{p|{em|b}}}"),
        ("<kbd>**a**</kbd> <!-- b -->", "{p|{kbd|{strong|a}} }"),
        ("~~a~~ ~b~ ~5 to ~10", "{p|{del|a} {del|b} ~5 to ~10}"),
        ("a_b_c 2 * 3 * 4 **(a)**", "{p|a_b_c 2 * 3 * 4 {strong|(a)}}"),
        ("(https://a.org/b_c_d).", "{p|({a https://a.org/b_c_d|https://a.org/b_c_d}).}"),
        ("www.a.org a@b.org", "{p|{a http://www.a.org|www.a.org} {a mailto:a@b.org|a@b.org}}"),
        ("[a] [B]\n\n[a]: x\n[b]: <y> 'z'", "{p|{a x|a} {a y|B}}"),
        ("[`f()`] [g][`f()`] [f()]\n\n[`f()`]: x", "{p|{a x|{code|f()}} {a x|g} [f()]}"),
        ("[\\_a] [[1]]\n\n[\\_a]: x\n[1]: y", "{p|{a x|_a} [{a y|1}]}"),
        ("![`a`] ![b][`a`]\n\n[`a`]: x", "{p|{img x|} {img x|}}"),
        ("a[1][2] [1][]\n\n[1]: x", "{p|a[1][2] {a x|1}}"),
        ("[a](https://a.org (b))", "{p|{a https://a.org|a}}"),
        ("a\\\nb  \nc \\<d\\> \\&copy; \\q", "{p|a{br|}b{br|}c &lt;d&gt; &amp;copy; \\q}"),
        ("` ` `` ` `` `a\\` `&lt;`", "{p|{code| } {code|`} {code|a\\} {code|&amp;lt;}}"),
        ("#1 :tada: :octocat: 1:2:3", "{p|#1 {span|🎉} :octocat: 1:2:3}"),
        ("> [!TIP]\n> - a", "{div|{ul|{li|a}}}"),
    ],
)
def test_markdown(markdown, expected):
    assert outline_of(markdown) == expected


@pytest.mark.parametrize(
    ("headings", "anchors"),
    [
        ("## Lists & tuples", {"lists--tuples"}),
        ("### The `dict.get` *call*?", {"the-dictget-call"}),
        ("# A\n## A\n> ### A", {"a", "a-1", "a-2"}),
        ("## 🎓 Déjà_vu", {"-déjà_vu"}),
        ("## :tada: $x^2$", {"tada-x2"}),
        ("## हिन्दी", {"हिन्दी"}),
        ('A b\n---\n<h3 id="own">C</h3>\n\n<a name="d"></a>', {"a-b", "own", "c", "d"}),
    ],
)
def test_anchors(headings, anchors):
    assert rendered(Prose(headings)).anchors == anchors


@pytest.mark.parametrize("text", [">" * 500 + "a", "<div>" * 500, "*" * 3000 + "a" + "*" * 3000])
def test_no_depth_is_too_much(text):
    assert rendered(Prose(text)).brief
