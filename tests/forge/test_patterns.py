"""The exact edit that each pattern makes."""

import json
import textwrap

import pytest

from grader.core.text.language import CATALOGUES
from grader.forge.mutants import mutants
from grader.forge.patterns.catalogue import PATTERNS

# A pattern, the body of a function, and every body that the pattern turns it into.
EDITS = [
    ("range-off-by-one", "range(a)", ["range(1, a)", "range(a - 1)"]),
    ("range-off-by-one", "range(1, a + 1)", ["range(0, a + 1)", "range(1, a)"]),
    ("range-off-by-one", "range(a, a or b)", ["range(a + 1, a or b)", "range(a, (a or b) - 1)"]),
    ("slice-off-by-one", "a[1:b]", ["a[2:b]", "a[1:b - 1]"]),
    ("slice-off-by-one", "a[b:], b+2", ["a[b+1:], b+2"]),
    ("index-off-by-one", "(len(a) - 1) * 2", ["len(a) * 2"]),
    ("index-off-by-one", "enumerate(a, start=1)", ["enumerate(a)"]),
    ("wrong-end", "a[0], b.pop(0)", ["a[-1], b.pop(0)", "a[0], b.pop()"]),
    ("wrong-end", "a[-b:]", ["a[:b]"]),
    ("boundary-comparison", "0 <= a < b", ["0 < a < b", "0 <= a <= b"]),
    ("boundary-comparison", "if a > b:\n    b = a", []),
    ("swapped-arguments", "g(a,  b.c)", ["g(b.c,  a)"]),
    ("swapped-arguments", "max(a, b), g(a, 'x')", []),
    ("dropped-copy", "g(a[:], b.copy())", ["g(a, b.copy())", "g(a[:], b)"]),
    ("dropped-copy", "list(a), list(range(b))", ["a, list(range(b))"]),
    ("missing-normalisation", "abs(a - b) * 2", ["(a - b) * 2"]),
    ("missing-normalisation", "a = a.strip()\nreturn a", ["return a"]),
    ("lost-await", "b = await a.read()", ["b = a.read()"]),
    ("lookalike-function", "a.extend(min(b))", ["a.append(min(b))", "a.extend(max(b))"]),
    ("dropped-option", "sorted(a, key=b)", ["sorted(a)"]),
    ("dropped-option", "a.sort(reverse=True)", ["a.sort()"]),
    ("assumed-key", "return a.get(b, 0)", ["return a[b]"]),
    ("discarded-result", "a = a.replace(b, '')", ["a.replace(b, '')"]),
    ("uncalled-method", "not a.isdigit(), b.pop()", ["not a.isdigit, b.pop()"]),
    ("none-as-falsy", "if a is None:\n    g()", ["if not a:\n    g()"]),
    ("none-as-falsy", "if a is not None:\n    a()", []),
    ("missing-guard", "# Nothing to do.\nif not a:\n    return\n\ng()", ["g()"]),
    ("missing-guard", "g()\n\nif a:\n    raise b\n\nh()", ["g()\n\nh()"]),
    ("missing-guard", "if a:\n    g()\nelif b:\n    return\nh()", []),
    ("missing-guard", "".join(f"if a == {n}:\n    return b\n" for n in range(3)) + "g()", []),
    ("incomplete-condition", "not (a and b)", ["not a", "not b"]),
    ("incomplete-condition", "a or b or c", ["a or c", "a or b"]),
    ("missing-filter", "[x.y for x in a if x]", ["[x.y for x in a]"]),
    ("missing-filter", "[x for x in a if x]", ["list(a)"]),
    ("missing-filter", "a = [x for x in a if x]\nreturn a", ["return a"]),
    ("elif-as-if", "if a:\n    g()\nelif b:\n    h()", ["if a:\n    g()\nif b:\n    h()"]),
    ("elif-as-if", "if a:\n    return\nelif b:\n    h()", []),
    ("except-too-wide", "try: g()\nexcept (A, B): h()", ["try: g()\nexcept Exception: h()"]),
    (
        "return-in-loop",
        "for x in a:\n    g(x)\n\nreturn b",
        ["for x in a:\n    g(x)\n    return b"],
    ),
    ("setup-in-loop", "n = 0\nfor x in a:\n    n += x", ["for x in a:\n    n = 0\n    n += x"]),
    ("setup-in-loop", "n = 0\nwhile n < a:\n    n += 1", []),
    (
        "step-after-loop",
        "for x in a:\n    g()\n    # Why.\n    h()",
        ["for x in a:\n    g()\n# Why.\nh()"],
    ),
    ("break-or-continue", "for x in a:\n    continue", ["for x in a:\n    break"]),
    ("break-or-continue", "while a:\n    break", []),
    ("missing-return", "return g(a)", ["g(a)"]),
    ("missing-return", "g(a)\n\nreturn a", ["g(a)"]),
    ("wrong-variable", "if a < b:\n    g(a)", ["if a < b:\n    g(b)"]),
    ("wrong-variable", "n = 0\ng(n)\nlate = 0", []),
    ("wrong-variable", "n = 0\ntext = ''\ng(n)", []),
    ("forgotten-self", "self.size = a", ["size = a"]),
    ("overwritten-total", "a += b", ["a = b"]),
    ("wrong-initial-value", "n = 0\nm = 0\nn += a", ["n = 1\nm = 0\nn += a"]),
    ("forgotten-update", "a.append(b)  # Keep it.\ng()", ["g()"]),
    ("forgotten-update", "if b:\n    a.append(b)", []),
    ("reversed-comparison", "a not  in b", ["a in b"]),
    ("wrong-division", "a / b", ["a // b"]),
    ("wrong-division", "a / 3.0", []),
    ("wrong-operator", "a * b / 2", ["a * b * 2", "(a + b) / 2"]),
    ("wrong-operator", "a + 'x'", []),
    ("lost-parentheses", "(a + b) / 2", ["a + b / 2"]),
    ("lost-parentheses", "(a+b) / 2", []),
    ("and-or", "not (a and b and c)", ["not (a or b or c)"]),
    ("lost-negation", "c and not (a or b)", ["c and (a or b)"]),
    ("flipped-boolean", "while True:\n    a = False", ["while True:\n    a = True"]),
    ("changed-number", "a * 0.14", ["a * 1.14"]),
    ("changed-string", "a == 'on', b == 'Some prose'", ["a == 'onX', b == 'Some prose'"]),
    ("negated-condition", "1 if a else 2", ["1 if not a else 2"]),
    ("deleted-statement", "n = 1\nif a:\n    g(n)", ["n = 1\nif a:\n    pass"]),
    ("returns-none", "return a + b", ["return None"]),
]


def function(body):
    return f"# Café\nasync def f(a, b):\n{textwrap.indent(body, '    ')}\n\n\nx  =  y  # odd\n"


def planted(pattern, source):
    return [mutant.source for mutant in mutants(source) if mutant.pattern == pattern]


@pytest.mark.parametrize(("pattern", "body", "expected"), EDITS)
def test_exact_edit(pattern, body, expected):
    assert planted(pattern, function(body)) == [function(edited) for edited in expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if a is None:\n        a = []\n    g(a)", "g(a)"),
        ("self.a = [] if a is None else a", "self.a = a"),
    ],
)
def test_mutable_default_leaves_no_trace_of_none(body, expected):
    assert planted("mutable-default", f"def f(a: list | None = None):\n    {body}\n") == [
        f"def f(a: list = []):\n    {expected}\n"
    ]


def test_every_pattern_has_an_example():
    assert {pattern for pattern, _, edits in EDITS if edits} | {"mutable-default"} == set(PATTERNS)


def test_every_text_is_translated():
    french = json.loads((CATALOGUES / "fr" / "mutation.json").read_bytes())
    assert set(french) == {text for p in PATTERNS.values() for text in (p.title, p.hint, p.debrief)}
