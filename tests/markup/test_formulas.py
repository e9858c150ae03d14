import pytest

from grader.core.lessons.prose import Prose
from grader.markup.document import rendered
from grader.markup.formula_text import formula_text
from grader.markup.formulas import mathml


def formulas_in(text):
    document = rendered(Prose(text))
    assert document.flaws == []
    found = document.brief[0].body.iter("math")
    return [(math.get("display"), formula_text(math)) for math in found]


@pytest.mark.parametrize(
    ("text", "display"),
    [
        *((text, "inline") for text in ("So $a*b + c*d$.", "So $`a*b + c*d`$.", "_$a*b + c*d$_")),
        *((text, "inline") for text in ("|x|\n|-|\n|$a*b + c*d$|", "$5, or ($a\\*b + c\\*d$)")),
        *((text, "block") for text in ("$$a*b + c*d$$", "So\n$$\na*b\n+ c*d\n$$\nit is.")),
        *((text, "block") for text in ("```math\na*b + c*d\n```", "- > $$\n  > a*b + c*d\n  > $$")),
    ],
)
def test_a_formula_keeps_its_stars(text, display):
    assert formulas_in(text) == [(display, "a*b + c*d")]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "$5 and $10",
            "$5-$10",
            "US$5 or US$6",
            "5 $ et 10 $",
            "5$ et 10$",
            "$5/$6",
            "$$ or $$$ 1",
        ),
        *("\\$a\\$", "`$a` and `b$`", "$5 for `a$`", "<span>$</span>1 <span>$</span>", "$a\n\nb$"),
        *("https://a.org/$a$", "```\n$a$\n```"),
    ],
)
def test_prices_and_code_stay_text(text):
    assert formulas_in(text) == []


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"O(n \log n)", "O(n log n)"),
        (r"\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}", "(−b ± √(b² − 4ac))/(2a)"),
        (r"\sum_{i=1}^{n} x_i", "∑_(i=1)ⁿ x_i"),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", "a = 1; b = 2"),
        (r"a \\ b", "a; b"),
        (r"\mathbf{ab} \in \mathcal{BC}", "𝐚𝐛 ∈ ℬ𝒞"),
        (r"\\{1\\} \text{5\% a\_b}", "{1}5% a_b"),
    ],
)
def test_a_formula_reads_as_plain_text_too(tex, expected):
    assert formulas_in(f"${tex}$") == [("inline", expected)]


def test_an_upright_letter_is_upright():
    assert '<mi mathvariant="normal">d</mi>' in mathml(r"\mathrm{d}x", "inline")
