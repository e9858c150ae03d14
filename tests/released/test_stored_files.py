"""What users stored with the first release opens whole. `record.py` says how it was made."""

import json
import shutil

from tests.browser.market import write_market
from tests.released.record import DRAFT, SET_ASIDE, STORED
from tests.support.lessons import HALF_FIXED, SOLUTION, write_tree


def standing(bugkata):
    status = bugkata("status", "--json").json
    lessons = {id: (each["state"], each["xp"]) for id, each in status["lessons"].items()}
    return status["xp"], lessons, status["badges"]


STANDING = (
    245,
    {
        "stall": ("solved", 95),
        "stock": ("started", 0),
        "reading": ("solved", 150),
        "till": ("new", 0),
        "cellar": ("new", 0),
    },
    ["first-fix", "bookworm"],
)


def test_a_workspace(bugkata, tmp_path):
    workspace = tmp_path / "workspace"
    shutil.unpack_archive(STORED / "workspace.zip", workspace)
    log = workspace / ".bugkata/progress.jsonl"
    before = log.read_bytes()
    assert standing(bugkata) == STANDING
    assert "Try a basket of one thing" in bugkata("show", "stall").stdout

    current = bugkata("check", "--json", status=1)
    assert (current.json["lesson"], current.stderr) == ("stock", "")
    assert [bug["fixed"] for bug in current.json["bugs"]] == [True, False]
    for text in (SET_ASIDE, DRAFT):
        bugkata("undo")
        assert (workspace / "stock/stall.py").read_text(encoding="utf-8") == text

    (drill,) = workspace.glob("drill-*")
    bugkata("check", drill.name, status=1)
    write_tree(drill, {"stall.py": SOLUTION})
    assert "+15 XP" in bugkata("check", drill.name).stdout
    assert log.read_bytes().startswith(before)


def test_an_export(bugkata, tmp_path):
    bugkata("init", "--course", write_market(tmp_path / "market"))
    assert bugkata("progress", "import", STORED / "export.json").stderr == ""
    assert standing(bugkata) == STANDING
    bugkata("progress", "export", "again.json")
    again = json.loads((tmp_path / "again.json").read_bytes())
    assert again == json.loads((STORED / "export.json").read_bytes())
    assert again["drafts"]["stock"] == {"stall.py": DRAFT}


def test_a_pack_without_solutions(bugkata, tmp_path):
    bugkata("init", "--course", STORED / "pack.zip")
    assert len(bugkata("list", "--json").json["lessons"]) == 5
    bugkata("start", "stall")
    write_tree(tmp_path / "workspace/stall", {"stall.py": HALF_FIXED})
    assert "1 of 2 bugs fixed" in bugkata("check", status=1).stdout
    assert "Which end" in bugkata("hint", "--yes").stdout
    assert "without solutions" in bugkata("solution", "--yes", status=2).stderr
    write_tree(tmp_path / "workspace/stall", {"stall.py": SOLUTION})
    assert "+80 XP" in bugkata("check").stdout


def test_a_hand_in(bugkata, tmp_path):
    lesson = write_market(tmp_path / "market") / "market/01-stall"
    (result,) = bugkata("grade", lesson, STORED / "hand-in.zip", "--json").json["results"]
    assert (result["graded"], result["score"]) == (True, 1)
    assert result["self_reported"] == {"xp": 95, "hints": ["1.0"], "solution": False}
