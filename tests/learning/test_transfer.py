import json

import pytest

from tests.support.lessons import write_tree


@pytest.fixture
def move(bugkata, workspace, course, tmp_path, monkeypatch):
    """Exports to out.json, and goes on in a new workspace."""

    def move():
        bugkata("progress", "export", "out.json")
        monkeypatch.setenv("BUGKATA_WORKSPACE", str(tmp_path / "laptop"))
        bugkata("init", "--course", course)
        return tmp_path / "laptop"

    bugkata("done", "reading")
    bugkata("start", "stall")
    write_tree(workspace, {"stall/stall.py": "café = 1\n"})
    return move


def test_progress_and_drafts_arrive_once(bugkata, move):
    status = bugkata("status", "--json").json
    laptop = move()
    bugkata("progress", "import", "out.json")
    assert "Added 0 events" in bugkata("progress", "import", "out.json").stdout
    assert bugkata("status", "--json").json == status
    assert (laptop / "stall/stall.py").read_text("utf-8") == "café = 1\n"


def test_a_draft_waits_behind_other_work(bugkata, move):
    code = move() / "stall/stall.py"
    bugkata("start", "stall")
    code.write_text("mine")
    for _ in range(2):
        assert "bugkata undo stall" in bugkata("progress", "import", "out.json").stderr
    for version in ("mine", "café = 1\n", "mine"):
        assert code.read_text("utf-8") == version
        bugkata("undo")


def test_data_files_arrive_exactly_or_not_at_all(bugkata, move, course, workspace):
    for side in ("starter", "solution"):
        write_tree(course / "market/01-stall" / side, {"a.csv": "given", "b.db": "given"})
    write_tree(workspace / "stall", {"a.csv": b"1,2\r\n", "b.db": b"\xff\x00\x81"})
    assert "stall/b.db is not in the export" in bugkata("progress", "export", "a.json").stderr
    folder = move() / "stall"
    bugkata("progress", "import", "out.json")
    assert [(folder / name).read_bytes() for name in ("a.csv", "b.db")] == [b"1,2\r\n", b"given"]


def test_a_bare_log_can_be_imported(bugkata, move, workspace):
    move()
    assert "150 XP" in bugkata("progress", "import", workspace / ".bugkata/progress.jsonl").stdout


def test_foreign_drafts_are_not_written_and_stay_in_the_file(bugkata, workspace, tmp_path):
    drafts = {"stall": {"../stray.py": "x"}, "../stray": {"stall.py": "x"}}
    path = tmp_path / "out.json"
    path.write_text(json.dumps({"format": 1, "events": [], "drafts": drafts}))
    assert "not in this course" in bugkata("progress", "import", path).stderr
    assert not list(tmp_path.rglob("stray*"))
    bugkata("progress", "export", path)
    assert json.loads(path.read_text())["drafts"] == {"../stray": {"stall.py": "x"}}


def test_export_replaces_a_file_only_once_its_progress_is_here(bugkata, move):
    move()
    assert "progress import" in bugkata("progress", "export", "out.json", status=2).stderr
    assert "150 XP" in bugkata("progress", "import", "out.json").stdout
    bugkata("progress", "export", "out.json")


@pytest.mark.parametrize("target", [".", "course/course.toml", "workspace/.bugkata/progress.jsonl"])
def test_export_overwrites_nothing_else(bugkata, move, target):
    assert "another file name" in bugkata("progress", "export", target, status=2).stderr


@pytest.mark.parametrize(
    ("source", "remedy"),
    [("none.json", "Check the path"), ("course/course.toml", "holds no bugkata progress")],
)
def test_import_of_something_else(bugkata, workspace, source, remedy):
    assert remedy in bugkata("progress", "import", source, status=2).stderr


def test_export_spares_a_file_that_could_still_be_mended(bugkata, workspace, tmp_path):
    write_tree(tmp_path, {"out.json": '{"format": 1, "events": [{"xp": "100"}]}'})
    assert "another file name" in bugkata("progress", "export", "out.json", status=2).stderr
