import pytest

from grader.authoring.verification import gather, verify
from tests.support.lessons import CHECKS, PROSE, SOLUTION, STARTER, write_lesson

CHECK_FILE = "checks/test_stall.py"
FRENCH = "La caisse de Mira est fausse.\n\n## Bilan\n\nUne tranche saute le début.\n"
FRENCH_HINTS = 'title = "L’étal"\n[bugs.1]\nhints = ["Un", "Deux"]\n[bugs.2]\nhints = ["Trois"]\n'


@pytest.fixture
def findings(tmp_path, runner):
    def find(files=None, mutants=False):
        (found,), _ = gather(write_lesson(tmp_path / "stall", files))
        return verify(found, runner, mutants)

    return find


def summary(found):
    root = found.lesson.path
    return [(p.severity, p.file.relative_to(root).as_posix(), p.line) for p in found.problems]


def starter(old, new):
    assert old in STARTER
    return {"starter/stall.py": STARTER.replace(old, new)}


def check(code):
    """Added to the checks, from line 14."""
    return {CHECK_FILE: CHECKS + code}


def prose(text):
    """From line 3 of lesson.md."""
    return {"lesson.md": PROSE.replace("\n\n##", f"\n\n{text}\n\n##")}


ERRORS = {
    "the solution fails": (check("def test_more(): assert label('') == 'x'"), CHECK_FILE, 14),
    "no check catches bug 2": (
        {CHECK_FILE: CHECKS.replace("cheapest([2, 3])", "cheapest([2])")},
        "starter/stall.py",
        13,
    ),
    "belongs to no bug": (starter('stall."""\n', 'stall."""\nTAX = 1\n'), "starter/stall.py", 2),
    "bug 3 has no change": (
        starter("    return name", "    # BUG 3\n    # hint: -1 xp Look.\n    return name"),
        "starter/stall.py",
        18,
    ),
    "looks like a hint": (starter("-10 xp Indexes", "ten Indexes"), "starter/stall.py", 7),
    "it prints '2', not '3'": (
        prose("```python\nprint(2)\n```\n```output\n3\n```"),
        "lesson.md",
        6,
    ),
    "leads to no file": (prose("See ![the till](till.png)."), "lesson.md", 3),
    "leads to no heading": (prose("See [below](#nowhere)."), "lesson.md", 3),
    "in another order": (
        check("SEEN = []\ndef test_a(): SEEN.append(1)\ndef test_b(): assert SEEN"),
        CHECK_FILE,
        16,
    ),
    "uses min": ({"lesson.toml": 'title = "T"\nforbid = ["min"]'}, "solution/stall.py", 9),
}
WARNINGS = {
    "bug 2 has no hint": (
        starter("    # 💡 : hint : -020 xp Which end of the range is cheap?\n", ""),
        "starter/stall.py",
        12,
    ),
    "more than the lesson pays": ({"lesson.toml": 'title = "T"\nxp = 30'}, "lesson.toml", 2),
    "still reported open": (
        {
            CHECK_FILE: CHECKS.replace(
                "total([2, 3]) == 5", "total([cheapest([2, 3]), 3][::-1]) == 5"
            )
        },
        "starter/stall.py",
        5,
    ),
    "only hidden checks": (
        {
            CHECK_FILE: CHECKS.replace("cheapest([2, 3])", "cheapest([2])"),
            "checks/hidden/test_stall.py": CHECKS,
        },
        "starter/stall.py",
        13,
    ),
    "over a third": (
        {"lesson.toml": 'title = "T"\ntimeout = 0.5'}
        | check(
            "def test_slow():\n    import time\n    end = time.process_time() + 0.18\n"
            "    while time.process_time() < end: pass"
        ),
        CHECK_FILE,
        14,
    ),
    "is unknown": ({"lesson.toml": 'title = "T"\ntimout = 3'}, "lesson.toml", 2),
    "has no hints": ({"lesson.fr.md": FRENCH}, "lesson.fr.md", 1),
    "hints no longer match": (
        {"lesson.fr.md": FRENCH, "lesson.fr.toml": FRENCH_HINTS.replace(', "Deux"', "")},
        "lesson.fr.toml",
        2,
    ),
    "sections no longer match": (
        {
            "lesson.fr.md": FRENCH.replace("## B", "## Attention\n## B"),
            "lesson.fr.toml": FRENCH_HINTS,
        },
        "lesson.fr.md",
        3,
    ),
}


def test_a_fair_lesson_has_no_problem(findings):
    extras = prose("[Why](#debrief), [a till](till.png), `a[0](b)` and <https://example.org>.")
    extras |= {"till.png": b"", "lesson.fr.md": FRENCH, "lesson.fr.toml": FRENCH_HINTS}
    assert findings(extras).problems == []


@pytest.mark.parametrize(
    ("severity", "words", "case"),
    [("error", *each) for each in ERRORS.items()]
    + [("warning", *each) for each in WARNINGS.items()],
    ids=[*ERRORS, *WARNINGS],
)
def test_each_fault_is_reported_once_at_its_line(findings, severity, words, case):
    files, file, line = case
    found = findings(files)
    assert summary(found) == [(severity, file, line)]
    assert words in found.problems[0].message.lower()


def test_every_problem_comes_in_one_run(findings):
    names = ["the solution fails", "looks like a hint", "leads to no file", "uses min"]
    found = findings({name: data for each in names for name, data in ERRORS[each][0].items()})
    assert sorted(summary(found)) == sorted(("error", *ERRORS[name][1:]) for name in names)


def test_a_starter_that_passes(findings):
    causes = [p.cause for p in findings({CHECK_FILE: "def test_it(): assert label('a')"}).problems]
    assert "The starter passes every check that a learner can run." in causes


def test_a_file_without_checks(findings):
    assert "There are no checks." in [p.cause for p in findings({CHECK_FILE: "X = 1"}).problems]


def test_a_check_that_wavers(findings, tmp_path):
    flag = tmp_path / "flag"
    code = f"""def test_wavers():
    import pathlib
    flag = pathlib.Path({str(flag)!r})
    flag.write_text(flag.read_text() + "x" if flag.exists() else "")
    assert len(flag.read_text()) != 3
"""
    found = findings(check(code))
    assert summary(found) == [("error", CHECK_FILE, 14)]
    assert "on repeat" in found.problems[0].cause


def signs(count, annotated):
    lines = [
        f"# BUG {n}\n# hint: -1 xp Look.\nS{n} = -1\n" if annotated else f"S{n} = 1\n"
        for n in range(1, count + 1)
    ]
    return "".join(lines)


@pytest.mark.parametrize("count", [2, 8])
def test_bugs_that_cancel_out(findings, count):
    rest = "".join(f"def test_{n}(): assert S{n} == 1\n" for n in range(2, count + 1))
    found = findings(
        {
            "starter/stall.py": signs(count, True),
            "solution/stall.py": signs(count, False),
            CHECK_FILE: "def test_product(): assert S1 * S2 == 1\n" + rest,
        }
    )
    errors = [p.cause for p in found.problems if p.severity == "error"]
    assert len(errors) == 1
    assert errors[0].startswith("Bug 1 is reported fixed while it is present, in a mix with: 2")


def test_a_bug_that_stops_loading_may_keep_the_others_open(findings):
    assert findings(starter("max(prices)", "max(prices")).problems == []


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (starter("max(prices)", "max(prices)  # should be min(prices)"), ("starter/stall.py", 14)),
        (starter("max(prices)", "max(prices)  # should be min"), ("starter/stall.py", 14)),
        (
            starter("(name):\n", '(name):\n    """Unlike sum(prices)."""\n'),
            ("starter/stall.py", 18),
        ),
        ({CHECK_FILE: CHECKS.replace("== 2", '== 2, "call min(prices)"')}, (CHECK_FILE, 9)),
        (prose("Try `min( prices )`."), ("lesson.md", 3)),
    ],
)
def test_leaks(findings, files, place):
    found = findings(files)
    assert summary(found) == [("warning", *place)]
    assert "leak" in found.problems[0].cause


def test_teaching_on_another_example_and_the_debrief_are_no_leak(findings):
    text = prose("The min of the prices; `min()` and `sum()`.\n```python\nprint(min(heights))\n```")
    assert findings({"lesson.md": text["lesson.md"] + "Use `min(prices)`.\n"}).problems == []


def test_an_example_may_end_in_an_exception(findings):
    output = "1\nTraceback (most recent call last):\n  ...\nKeyError: 'a'"
    example = f"```python\nprint(1)\n{{}}['a']\n```\n```output\n{output}\n```"
    assert findings(prose(example)).problems == []


def test_a_surviving_mutant_is_a_diff_until_it_is_marked_equivalent(findings):
    spare = "\n\ndef is_dear(price):\n    return price > LIMIT\n"
    files = {"starter/stall.py": STARTER + spare, "solution/stall.py": SOLUTION + spare}
    files |= check("import stall\nstall.LIMIT = 5\n")
    files[CHECK_FILE] += "def test_dear(): assert stall.is_dear(9) and not stall.is_dear(1)\n"
    found = findings(files, mutants=True)
    survivors = [
        p for p in found.problems if "- return price > LIMIT\n+ return price >= " in p.cause
    ]
    assert len(survivors) == 1
    assert found.strength.total - found.strength.caught == len(found.problems)

    entries = "".join(f"[[{p.remedy.partition('[[')[2]}\n" for p in found.problems)
    unreasoned = findings(files | {"equivalents.toml": entries}, mutants=True)
    assert ("error", "equivalents.toml", 1) in summary(unreasoned)
    marked = findings(files | {"equivalents.toml": entries.replace('n = ""', 'n = "No."')}, True)
    assert marked.problems == []
    assert marked.strength.total == marked.strength.caught == found.strength.caught > 0


def test_a_sample_of_mutants_is_drawn_from_all_the_code_by_its_seed(bugkata, tmp_path):
    untested = "".join(f"def f{n}(x):\n    return x + {n}\n" for n in range(2, 12))
    files = {"starter/more.py": untested, "solution/more.py": untested}
    lesson = write_lesson(tmp_path / "stall", files | {"lesson.toml": 'title="S"\nproject=true'})

    def found(*options):
        return bugkata("verify", lesson, "--json", *options).json["lessons"][0]

    assert not any("more.py" in each["file"] for each in found("--mutants")["problems"])
    first = found("--sample", "5")
    assert first["mutants"]["total"] == 5
    assert any("more.py" in each["file"] for each in first["problems"])
    assert first == found("--sample", "5") != found("--sample", "5", "--seed", "1")
    assert "needs --sample" in bugkata("verify", lesson, "--seed", "1", status=2).stderr

    survivor = next(each["message"] for each in first["problems"] if "more.py" in each["file"])
    entry = survivor[survivor.index("[[equivalent]]") :].replace('n = ""', 'n = "No."')
    marks = "\n".join([entry, entry.replace("function = ", 'function = "gone" # ')])
    (lesson / "equivalents.toml").write_text(marks, encoding="utf-8")
    stale = [each["line"] for each in found("--mutants")["problems"] if "Remove" in each["message"]]
    assert stale == [entry.count("\n") + 2]
