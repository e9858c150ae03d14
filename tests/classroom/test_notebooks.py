"""A notebook gets the mark of the answer in it, or none; and a failure names its cell."""

import copy
import json

import pytest

from grader.classroom.answers import find_answer
from grader.classroom.items import Item, RefusedError
from grader.classroom.notebooks import python_in
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson, write_tree

UNTOUCHED = HALF_FIXED.replace("sum(prices)", "sum(prices[1:])")
CHEAPEST = "def cheapest(prices):\n    return min(prices)"


def notebook(*cells, runs=(), **rest):
    """A cell that begins with "# " is one of text."""
    made = [
        {
            "cell_type": "markdown" if text.startswith("# ") else "code",
            "source": text.splitlines(keepends=True),
            "execution_count": runs[n] if runs else None,
        }
        for n, text in enumerate(cells)
    ]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4, **rest}, indent=1)


def items(files):
    return [Item(n, d if isinstance(d, bytes) else d.encode()) for n, d in files.items()]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return load_lesson(write_lesson(tmp_path_factory.mktemp("stall")))


def loaded(answer, name="stall"):
    names = {"__name__": name}
    exec(answer.files["stall.py"], names)
    return names


def is_right(answer):
    names = loaded(answer)
    return (names["total"]([2, 3]), names["cheapest"]([2, 3]), names["label"]("a")) == (5, 2, "A")


@pytest.mark.parametrize(
    "other",
    [
        "!pip install plums \\\n  --quiet\n%matplotlib inline\nfound = !ls\ntotal?\npip install x",
        "from google.colab import drive\ndrive.mount('/content/drive')\n%cd /content",
        "try:\n    import google.colab\n    !echo it's here\nexcept ImportError:\n    raise",
        "prices = eval(input())\nprint(total(prices))",
        "import no_such_package\nno_such_package.seed(1)",
        "assert total([]) == 1; x = 1 / 0",
        "while True:\n    pass",
        "total = total([2, 3]); print(total)",
        "total = sum([2, 3])",
        "import math\ntotal = math.fsum([2, 3])",
        "label = type(label('a'))",
        "for label in ['a', 'b']:\n    print(label)",
        "def half_written(:",
        "def total(prices:",
        "%%bash\nexit 1",
        "%%timeit\ntotal(None)",
        "from stall import total",
        "if __name__ == '__main__':\n    input()",
        "@interact\ndef show(n=3):\n    print(n)",
        "from __future__ import annotations",
        "result = await total([])",
        "print('\ud83d')",
    ],
)
def test_set_up_and_scratch_work_cost_nothing(lesson, other):
    for cells in ([other, SOLUTION], [SOLUTION, other]):
        assert is_right(find_answer(lesson, items({"Untitled3.ipynb": notebook(*cells)})))


@pytest.mark.parametrize(
    "cells",
    [
        [SOLUTION + "print(total(input()))"],
        ["%%time\n" + SOLUTION],
        [HALF_FIXED, "  " + CHEAPEST.replace("\n", "\n  ")],
        [HALF_FIXED, "cheapest = min"],
        [HALF_FIXED, "import functools\ncheapest = functools.partial(min, default=0)"],
        ["from math import *", "T = {}", "T['a'] = fsum", SOLUTION.replace("sum(", "T['a'](")],
        ["L = []", "for f in [min]:\n    L.append(f)", SOLUTION.replace("min(", "L[0](")],
        ["%time low = min", SOLUTION.replace("min(", "low(")],
        ["def go():\n    global low\n    low = min\ngo()\n" + SOLUTION.replace("min(", "low(")],
        ["N = (7\n% 5)\nS = '''\n!x'''\n!ls", SOLUTION.replace("min(prices)", "N * len(S) // 3")],
        ["\n%%writefile /content/stall.py\n" + SOLUTION, "!pytest", "import stall"],
        ["%%writefile stall.py\n" + UNTOUCHED, "%%file stall.py\n" + SOLUTION],
        ["%%writefile mine.py\n" + HALF_FIXED, "%%writefile -a mine.py\n" + CHEAPEST],
    ],
)
def test_all_that_the_answer_needs_is_kept(lesson, cells):
    answer = find_answer(lesson, items({"stall.ipynb": notebook(*cells)}))
    assert is_right(answer)
    assert ([item.name for item in answer.chosen], answer.unused) == (["stall.ipynb"], [])


def test_what_was_decided_is_noted(lesson):
    answer = find_answer(
        lesson, items({"a.ipynb": notebook("# Lab", HALF_FIXED, "1 / 0", CHEAPEST)})
    )
    assert b"max(" not in answer.files["stall.py"]
    assert answer.notes == [
        "stall.py was taken from the notebook a.ipynb.",
        "cheapest is defined in cell 2, and again in cell 4: the latter counts.",
        "Code that the answer does not need was not run, in these cells: 3.",
    ]


OLD_FORMAT = {"worksheets": [{"cells": [{"cell_type": "code", "input": SOLUTION}]}], "nbformat": 3}


@pytest.mark.parametrize(
    "files",
    [
        {"stall.ipynb": json.dumps(OLD_FORMAT)},
        {"stall.ipynb": notebook(SOLUTION, outputs="x" * 3_000_000)},
        {"stall.IPYNB.txt": notebook(SOLUTION).replace("\n", "\r\n").encode("utf-16")},
        {"stall.py": notebook("!ls", SOLUTION).encode("utf-8-sig")},
        {"mine.py": notebook(SOLUTION)},
        {"stall.py": f"# In[1]:\nget_ipython().system('ls')\n{SOLUTION}"},
        {"stall.py": f'"""\nAutomatically generated by Colab.\n"""\n!ls\n{SOLUTION}'},
        {"stall.ipynb": notebook(HALF_FIXED), "stall (1).ipynb": notebook(SOLUTION)},
        {"stall.ipynb": notebook(UNTOUCHED), "mine.ipynb": notebook(SOLUTION)},
        {"mine.ipynb": notebook(SOLUTION), "plots.ipynb": notebook("1"), "notes.py": "1"},
        {"stall.py": SOLUTION, "stall.ipynb": notebook(HALF_FIXED), "broken.ipynb": "{"},
        {"mine.py": SOLUTION, "stall.ipynb": notebook(HALF_FIXED)},
    ],
)
def test_the_answer_is_found_however_it_was_saved(lesson, files):
    answer = find_answer(lesson, items(files))
    assert is_right(answer) and len(answer.unused) == len(files) - 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (notebook(SOLUTION)[:-20], "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"cells": [{"cell_type": "code", "source": 3}]}', "damaged"),
        (notebook(SOLUTION, metadata={"kernelspec": {"language": "R"}}), "another language"),
        (notebook("from stall import *", "total([1])"), "stall.py is missing"),
        (notebook("from stall import *", CHEAPEST), "only part of the answer"),
        (notebook(CHEAPEST.replace("min", "sum"), SOLUTION, runs=[5, 2]), "was run last"),
        (notebook(SOLUTION, UNTOUCHED), "puts the starter's back"),
        (notebook("%%writefile stall.py\n" + UNTOUCHED, SOLUTION), "in one place"),
        (notebook(SOLUTION + "#" * 1_000_000), "over 1 MB"),
    ],
    ids=range(10),
)
def test_a_guess_is_refused(lesson, data, cause):
    with pytest.raises(RefusedError, match=cause):
        find_answer(lesson, items({"stall.ipynb": data}))


def test_two_notebooks_that_differ_are_ambiguous(lesson):
    with pytest.raises(RefusedError, match="ambiguous"):
        find_answer(lesson, items({"a.ipynb": notebook(SOLUTION), "b.ipynb": notebook(HALF_FIXED)}))


def test_work_in_a_notebook_beside_the_untouched_file_is_pointed_out(lesson):
    answer = find_answer(lesson, items({"stall.py": UNTOUCHED, "stall.ipynb": notebook(SOLUTION)}))
    assert answer.files["stall.py"].decode() == UNTOUCHED and answer.unused[0]["is_an_answer"]


def test_a_helper_may_be_written_or_handed_in(lesson):
    code = "from sums import add\n" + SOLUTION.replace("sum(", "add(")
    for files in (
        {"a.ipynb": notebook("%%writefile sums.py\nadd = sum", code)},
        {"a.ipynb": notebook(code), "sums.py": "add = sum\n"},
    ):
        answer = find_answer(lesson, items(files))
        assert (answer.files["sums.py"], len(answer.chosen)) == (b"add = sum\n", len(files))


def lesson_with(tmp_path, name, code):
    files = {f"{part}/{name}": code for part in ("starter", "solution")}
    if name == "stall.py":
        files["starter/stall.py"] = "# BUG 1: it\n" + code + "x = 1\n"
    return load_lesson(write_lesson(tmp_path / "stall", files))


def test_a_program_keeps_its_dialogue(tmp_path):
    program = lesson_with(tmp_path, "stall.py", "n = input()\nprint(n)\n")
    cells = ["!ls\nfrom google.colab import files", "n = input()", "print(int(n))"]
    answer = find_answer(program, items({"a.ipynb": notebook(*cells)}))
    assert answer.files["stall.py"].split() == [b"n", b"=", b"input()", b"print(int(n))"]
    with pytest.raises(RefusedError, match="several cells: 1, 2"):
        find_answer(program, items({"a.ipynb": notebook(*["n = input()\nprint(n)"] * 2)}))


def test_a_bare_main_runs_only_as_a_program(tmp_path, capsys):
    main = "def main():\n    print('hi')\n"
    program = lesson_with(tmp_path, "stall.py", main + "if __name__ == '__main__':\n    main()\n")
    answer = find_answer(program, items({"a.ipynb": notebook(main, "main()", "main()")}))
    loaded(answer), loaded(answer, "__main__")
    assert capsys.readouterr().out == "hi\n"


def test_in_a_lesson_of_several_files_a_notebook_stands_for_its_namesake(tmp_path):
    two = lesson_with(tmp_path, "till.py", "def pay():\n    return 1\n")
    till = notebook("def pay():\n    return 2")
    answer = find_answer(two, items({"stall.py": SOLUTION, "till.ipynb": till}))
    assert b"return 2" in answer.files["till.py"]
    with pytest.raises(RefusedError, match=r"till\.py is missing"):
        find_answer(two, items({"stall.py": SOLUTION, "work.ipynb": till}))


def test_python_in():
    made, plain = items({"a.ipynb": notebook("# Hi", "!ls", "%%file a.py\nx = 1"), "a.py": "!ls"})
    assert (python_in(made), python_in(plain)) == (b"pass\nx = 1\n", b"!ls")


def test_locating_leaves_the_verdict_as_it_was(lesson):
    answer = find_answer(lesson, items({"a.ipynb": notebook("# Hi", "!ls\n" + SOLUTION)}))
    here, elsewhere = {"file": "stall.py", "line": 5}, {"file": "sums.py", "line": 5}
    check = here | {"detail": here | {"frames": [elsewhere, here]}}
    verdict = {"error": None, "checks": [{"file": None, "detail": None}], "tests": [check]}
    before, there = copy.deepcopy(verdict), here | {"file": "a.ipynb", "cell": 2, "cell_line": 6}
    located = answer.located(verdict)
    assert located["tests"] == [there | {"detail": there | {"frames": [elsewhere, there]}}]
    assert verdict == before and located["checks"] == before["checks"]


def test_a_graded_notebooks_failures_name_their_cells(bugkata, lesson, tmp_path):
    notebooks = {
        "al.ipynb": notebook("# Lab", "!ls", SOLUTION, "input()", "\n" + CHEAPEST + " / 0"),
        "bo.ipynb": notebook(SOLUTION.replace(CHEAPEST, ""), "def cheapest(prices):\nreturn 1"),
    }
    done = bugkata("grade", lesson.path, write_tree(tmp_path / "class", notebooks), "--json")
    al, bo = done.json["results"]
    (failed,) = (check for check in al["checks"] if check["detail"])
    places = [(each["file"], each["cell"], each["cell_line"]) for each in (failed, bo["error"])]
    assert (al["score"], places) == (0.5, [("al.ipynb", 5, 3), ("bo.ipynb", 2, 2)])
    assert "on line 1" in bo["error"]["message"]


@pytest.mark.parametrize("value", ["chooser(dict())", "min if chooser else max"])
def test_what_may_or_may_not_be_the_answer_is_refused(lesson, value):
    cells = HALF_FIXED, "def chooser(_):\n    return min", f"cheapest = {value}"
    assert is_right(find_answer(lesson, items({"stall.ipynb": notebook(*cells, CHEAPEST)})))
    with pytest.raises(RefusedError, match="cell 3 assigns to cheapest"):
        find_answer(lesson, items({"stall.ipynb": notebook(*cells)}))
