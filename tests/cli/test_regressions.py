"""A slip after a fix is called a slip, and no hint is sold for the bug that was fixed."""

import pytest

from tests.support.lessons import HALF_FIXED, SOLUTION, write_tree

SLIP = "def total(prices):\n    prices.apend(0)\n"


@pytest.fixture
def save(bugkata, workspace):
    def check(code):
        write_tree(workspace, {"stall/stall.py": code})
        return bugkata("check", "--json", status=1).json

    bugkata("start", "stall")
    check(HALF_FIXED)
    return check


def test_a_slip_beside_a_fix(save, bugkata):
    slipped = HALF_FIXED.replace("def total(prices):\n", SLIP)
    for report in (save(slipped), save(slipped)):
        assert (report["masked"], report["bugs"][0]["fixed"]) == ([1], False)
        assert report["notes"][0].endswith("broke this check, which passed before: test_total")
    assert not bugkata("hint", "--bug", "1", "--yes", "--json").json["bought"]
    assert bugkata("hint", "--yes", "--json").json["bug"] == 2
    later = save(slipped + "# thinking\n")
    assert later["masked"] == [1] and "last change" not in " ".join(later["notes"])
    assert save(HALF_FIXED)["notes"] == []


def test_a_syntax_error_in_between_is_not_the_last_change(save):
    save("def total(:")
    assert save(HALF_FIXED.replace("def total(prices):\n", SLIP))["masked"] == [1]


@pytest.mark.parametrize("line", ["sum(prices[1:])", "sum(prices[:-1])"])
def test_a_fix_that_is_undone_has_its_hints_again(save, bugkata, line):
    report = save(SOLUTION.replace("sum(prices)", line))
    assert report["masked"] == [] and "broke this check" in report["notes"][0]
    assert bugkata("hint", "--yes", "--json").json["bug"] == 1


def test_a_reset_breaks_nothing(save, bugkata):
    bugkata("reset", "--yes")
    assert bugkata("check", "--json", status=1).json["notes"] == []
