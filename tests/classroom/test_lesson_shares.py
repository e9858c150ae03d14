"""Each file of a track's hand-in goes to its own lesson, or the hand-in is refused."""

import json

import pytest

from grader.classroom.items import RefusedError, item_at
from grader.classroom.lesson_shares import Sorter
from grader.core.lessons.assignment import load_assignment
from tests.classroom.lab import GREET_FIXED, TAX_FIXED, TAX_STARTER, write_lab
from tests.support.archives import zipped
from tests.support.lessons import HALF_FIXED, SOLUTION, STARTER, write_course, write_tree


def log(**fields):
    return json.dumps({"format": 1, "events": [], **fields})


def shares(tmp_path, files, track=None):
    assignment = load_assignment(track or write_lab(tmp_path / "lab"))
    folder = write_tree(tmp_path / "ana", files)
    found = Sorter(assignment, tmp_path).sort([item_at(str(folder), "")])
    return {id: [item.name for item in items] for id, items in found.by_lesson.items()}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"stall.py": SOLUTION, "main.py": TAX_FIXED, "main (1).py": GREET_FIXED},
            {"stall": ["stall.py"], "tax": ["main.py"], "greet": ["main (1).py"]},
        ),
        (
            {"w/02-tax/main.py": "", "w/Greet/main.py": ""},
            {"tax": ["w/02-tax/main.py"], "greet": ["w/Greet/main.py"]},
        ),
        ({"answer.py": SOLUTION, "tax.py": "?"}, {"stall": ["answer.py"], "tax": ["tax.py"]}),
        (
            {"all.py": TAX_FIXED + GREET_FIXED, "helper.py": ""},
            {"tax": ["all.py", "helper.py"], "greet": ["all.py", "helper.py"]},
        ),
        (
            {"stall/tax.py": TAX_FIXED, "stall/stall.py": SOLUTION + GREET_FIXED},
            {
                "stall": ["stall/stall.py", "stall/tax.py"],
                "tax": ["stall/tax.py"],
                "greet": ["stall/stall.py"],
            },
        ),
        (
            {"bugkata-progress.json": log(lesson="stall"), "tax/main.py": "?"},
            {"stall": ["bugkata-progress.json", "tax/main.py"], "tax": ["tax/main.py"]},
        ),
        ({"stall.py": SOLUTION, "Untitled.ipynb": ""}, {"stall": ["stall.py", "Untitled.ipynb"]}),
        (
            {"stall.py": SOLUTION + TAX_FIXED, "tax/main.py": TAX_STARTER},
            {"stall": ["stall.py"], "tax": ["tax/main.py", "stall.py"]},
        ),
        (
            {"stall.py": SOLUTION + "def tax(): pass\n", "tax/main.py": TAX_STARTER},
            {"stall": ["stall.py"], "tax": ["tax/main.py"]},
        ),
        ({"tax/stall.py": SOLUTION}, {"stall": ["tax/stall.py"]}),
        (
            {
                "a.zip": zipped({"main.py": "", "bugkata-progress.json": log(lesson="greet")}),
                "b.zip": zipped({"stall.py": "", "bugkata-progress.json": log(lesson="other")}),
            },
            {"greet": ["a.zip/main.py", "a.zip/bugkata-progress.json"]},
        ),
    ],
)
def test_files_are_placed_by_log_folder_name_and_content(tmp_path, files, expected):
    assert shares(tmp_path, files) == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"stall.py": SOLUTION, "main.py": "x = 1"}, "any of these lessons: tax, greet"),
        ({"main.py": TAX_FIXED + GREET_FIXED}, "any of these lessons"),
        ({"essay.pdf": "%PDF"}, "handed in: essay.pdf"),
    ],
)
def test_a_guess_is_refused(tmp_path, files, message):
    with pytest.raises(RefusedError, match=message):
        shares(tmp_path, files)


def test_lessons_of_one_code_base_are_never_told_apart_by_content(tmp_path):
    track = write_course(tmp_path / "course") / "market"
    write_tree(track, {"02-stock/starter/stall.py": STARTER.replace("[1:]", "[:-1]")})
    with pytest.raises(RefusedError, match="any of these lessons"):
        shares(tmp_path, {"stall.py": HALF_FIXED.replace("(prices)\n", "(prices[1:])\n", 1)}, track)
