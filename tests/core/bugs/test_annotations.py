from pathlib import Path

import pytest

from grader.core.bugs.annotations import read_annotations


def read(source, name="m.py"):
    return read_annotations({name: source.encode()}, Path("starter"))


def bugs(source):
    return [(b.number, b.title, [(h.cost, h.text) for h in b.hints]) for b in read(source).bugs]


@pytest.mark.parametrize(
    "hint", ["# hint: -10 xp Look.", "# 💡 : hint : -010 xp Look.", "#Hint: −10XP Look."]
)
@pytest.mark.parametrize("layout", ["# BUG 2: upside down\n{}\n", "{}\n# BUG 2: upside down\n"])
def test_hints_in_each_spelling_above_or_below(hint, layout):
    assert bugs(layout.format(hint) + "x = 1\n") == [(2, "upside down", [(10, "Look.")])]


@pytest.mark.parametrize(
    "line", ["BUG 1: a", "BUG1 - a", "BUG #1. a", "Bug 1: a", "BUG a", "BUG: a"]
)
def test_spellings_of_a_bug_line(line):
    assert bugs(f"# {line}\nx = 1\n") == [(1, "a", [])]


def test_a_further_comment_line_continues_the_one_before():
    source = "# BUG 1: too\n# small\n# hint: -5 xp Count\n#\n#   again.\nx = 1\n"
    assert bugs(source) == [(1, "too small", [(5, "Count again.")])]


def test_a_repeated_number_is_one_bug_with_all_its_hints():
    files = {"a.py": b"# BUG 1: a\n# hint: -1 xp A\n", "b.py": b"# BUG 1\n# hint: -2 xp B\n"}
    (bug,) = read_annotations(files, Path()).bugs
    assert (bug.title, [(h.file, h.cost) for h in bug.hints]) == ("a", [("a.py", 1), ("b.py", 2)])


def test_hints_apart_from_their_bug_line_stay_together():
    source = (
        "a = 0  # BUG 1: a\n# hint: -1 xp A\n# hint: -2 xp B\n# hint: -3 xp C\nb\nc  # BUG 2: c\n"
    )
    assert bugs(source) == [(1, "a", [(1, "A"), (2, "B"), (3, "C")]), (2, "c", [])]


def test_a_starter_with_no_bug_line_has_one_bug():
    assert bugs("x = 1\n") == [(1, "", [])]
    assert bugs("# hint: -5 xp Look.\nx = 1\n") == [(1, "", [(5, "Look.")])]


@pytest.mark.parametrize(
    ("source", "stripped"),
    [
        ("# kept\na\n# look here\n# BUG 1: x\n# and here\nb\n", "# kept\na\nb\n"),
        ("a = '#'  # BUG 1: x\n", "a = '#'\n"),
        ("a\n\n# BUG 1: x\n\nb\n", "a\n\nb\n"),
        ("a\n\n# BUG 1: x\n", "a\n"),
        ("def f(:\n    # BUG 1: x\n    'a\n", "def f(:\n    'a\n"),
    ],
)
def test_the_learners_copy_has_no_trace_of_an_annotation(source, stripped):
    assert read(source).stripped == {"m.py": stripped.encode()}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("m.py", 'TEXT = """\n# BUG 1: quoted\n"""\n'),
        ("m.py", "# award 10 xp for each dragon\n"),
        ("m.py", "# 💡 Prices are in cents.\n"),
        ("m.py", "# bug reports go to Mira\n# BUGS is a table\n"),
        ("notes.md", "# Hints\r\n"),
        ("shop.db", "SQLite format 3\0\n# BUG 1: stored\n"),
    ],
)
def test_ordinary_text_is_left_alone(name, source):
    found = read(source, name)
    assert (found.stripped, found.problems) == ({name: source.encode()}, [])


@pytest.mark.parametrize("line", ["hint: Look.", "hint: 5 xp Look.", "hnit: -5 xp Look.", "BUG 0"])
def test_a_mistyped_annotation_is_reported_and_never_shown(line):
    found = read(f"x = 1\n# {line}\n")
    assert [(p.file, p.line) for p in found.problems] == [(Path("starter/m.py"), 2)]
    assert found.stripped == {"m.py": b"x = 1\n"}


def test_a_mistyped_hint_does_not_pass_for_the_rest_of_a_title():
    found = read("# BUG 1: a\n# hnit: -5 xp Look.\n")
    assert (found.bugs[0].title, [p.line for p in found.problems]) == ("a", [2])
