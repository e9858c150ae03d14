from tests.support.lessons import HALF_FIXED, SOLUTION, write_tree


def test_the_price_comes_first_and_reset_refunds_nothing(bugkata, workspace):
    offer = bugkata("hint").stdout
    assert "costs 5 XP" in offer and "basket" not in offer
    expected = {"lesson": "stall", "bug": 1, "cost": 5, "text": "Try a basket of one thing."}
    assert bugkata("hint", "--yes", "--json").json.items() >= expected.items()
    bugkata("reset", "--yes")
    shown = bugkata("show").stdout
    assert "pays 95 XP" in shown and "basket" in shown and "Indexes" not in shown


def test_hints_are_sold_once_and_only_for_bugs_that_are_there(bugkata, workspace):
    write_tree(workspace, {"stall/stall.py": HALF_FIXED})
    assert "already fixed" in bugkata("hint", "--bug", "1", "--yes").stdout
    bought, again = (bugkata("hint", "--yes", "--json").json for _ in range(2))
    assert (bought["bug"], bought["cost"]) == (2, 20)
    assert (again["text"], again["cost"]) == (bought["text"], 0)
    assert "Choose from: 1, 2" in bugkata("hint", "--bug", "3", status=2).stderr


def test_no_hint_is_sold_for_code_that_does_not_load(bugkata, workspace):
    write_tree(workspace, {"stall/stall.py": "def f(:\n"})
    assert "does not load" in bugkata("hint", "--yes").stdout
    assert "pays 100 XP" in bugkata("show").stdout


def test_the_solution_is_a_diff_that_is_paid_for_once(bugkata, workspace):
    write_tree(workspace, {"stall/stall.py": HALF_FIXED})
    offer = bugkata("solution").stdout
    assert "costs 75 XP" in offer and "min(" not in offer
    opened = bugkata("solution", "--yes").stdout
    assert "-    return max(prices)\n+    return min(prices)\n" in opened
    assert "Slices skip" in opened and "cost 75 XP" in opened
    assert "XP" not in bugkata("solution").stdout
    assert (workspace / "stall/stall.py").read_text() == HALF_FIXED
    assert "pays 25 XP" in bugkata("show").stdout


def test_help_is_free_after_solving(bugkata, workspace):
    write_tree(workspace, {"stall/stall.py": SOLUTION})
    bugkata("check")
    hint = bugkata("hint", "--json").json
    assert (hint["cost"], hint["text"]) == (0, "Try a basket of one thing.")
    assert "Slices skip" in bugkata("solution").stdout
    assert bugkata("status", "--json").json["xp"] == 100


def test_trace_prints_the_lines_that_ran(bugkata, workspace):
    shown = bugkata("trace", "stall", "--check", "cheap").stdout
    assert "cheapest(prices=[2, 3])" in shown
    assert "returns 3" in shown
