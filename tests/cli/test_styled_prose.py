import io

import click
import pytest

from grader.cli.style import Style
from grader.cli.styled_prose import styled_prose


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("So $a*b + c*d$,\n$5 and list<int>.", ["So a*b + c*d, $5 and list<int>."]),
        ("So\n$$\nx^2\n$$\nit is.", ["So", "x²", "it is."]),
        ("1) a\n   - [x] b\n2) ```\n   c\n   ```", [" 1. a", "     • [x] b", " 2.   c"]),
        ("> [!WARNING]\n> Hot.", ["│ Warning", "│ Hot."]),
        ("<details><summary>A</summary>\n\n*b*\n\n</details>", ["A", "", "b"]),
        ("A[^n]\n\n[^n]: B", ["A[1]", "", "─" * 40, "", " 1. B"]),
        ("[a](b.txt) www.c.org ![d](e.png)", ["a (b.txt) www.c.org [Image: d]"]),
        ("A\nb | c\n-|-\n1 | 2", ["A", "", "b   c", "─────", "1   2"]),
        ("## Debrief\nA&#27;[2J&#x202e;", ["Debrief", "", "A\\x1b[2J\\u202e"]),
    ],
)
def test_the_terminal_shows_what_the_site_does(text, lines):
    assert [click.unstyle(line).rstrip() for line in styled_prose(text, 40)] == lines


def test_a_plain_terminal_refits_only_paragraphs():
    style = Style(io.StringIO())
    style.is_terminal = True
    kept = ["", "1) c", "2) d", "", "~~~", "e", "", "f", "g", "~~~"]
    assert style.markdown("\n".join(["a", "b", *kept])) == ["a b", *kept]
