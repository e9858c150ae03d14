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


def export_of(tmp_path, **parts):
    path = tmp_path / "site.json"
    path.write_text(json.dumps({"format": 1, "events": [], **parts}))
    return path


def test_a_drafts_unused_files_are_written_or_named(bugkata, workspace, tmp_path):
    bugkata("start", "stall")
    write_tree(workspace / "stall", {"notes.txt": "mine"})
    spare = {"unused.py": "x = 1\n", "tests/test_mine.py": "y = 2\n"}
    unsafe = ["../up.py", "checks/test_x.py", "conftest.py", "pytest.py", "random.py", "tox.ini"]
    in_the_way = ["notes.txt", "notes.txt/a.py", "stall.py/test_a.py"]
    refused = dict.fromkeys([*unsafe, *in_the_way], "theirs")
    path = export_of(tmp_path, drafts={"stall": spare | refused})
    first, again = (bugkata("progress", "import", path) for _ in range(2))
    for name, text in spare.items():
        assert (workspace / "stall" / name).read_text() == text
        assert name in first.stdout and name not in again.stdout + again.stderr
    assert all(f"stall/{name}" in first.stderr for name in refused)
    assert not [f for f in workspace.rglob("*") if f.is_file() and f.read_bytes() == b"theirs"]


def test_snapshots_go_under_those_that_are_here_and_arrive_once(bugkata, workspace, tmp_path):
    code = workspace / "stall/stall.py"
    bugkata("start", "stall")
    code.write_text("mine")
    bugkata("reset", "--yes")
    pile = [{"stall.py": "import aid", "aid.py": "x"}, {"stall.py": "newer"}, {"stall.py": "mine"}]
    path = export_of(tmp_path, snapshots={"stall": pile})
    assert "added 2 earlier versions" in bugkata("progress", "import", path).stdout
    for version in ("mine", "newer", "import aid", "mine", "newer"):
        assert "earlier" not in bugkata("progress", "import", path).stdout
        bugkata("undo")
        assert code.read_text() == version


def test_snapshots_are_filtered_as_drafts_are(bugkata, workspace, tmp_path):
    strays = {"../stray.py": "x", "stray.py": "x", "checks/stray.py": "x"}
    snapshots = {"stall": [strays, {"stall.py": "old", **strays}, 3], "../stray": [strays]}
    path = export_of(tmp_path, snapshots=snapshots, damaged={"draft stall": "{"})
    result = bugkata("progress", "import", path)
    assert "added 1 earlier version." in result.stdout
    for note in (
        "not in this course",
        "1 damaged entry",
        "1 entry that the browser",
        "stall/stray",
    ):
        assert note in result.stderr
    bugkata("undo", "stall")
    assert (workspace / "stall/stall.py").read_text() == "old"
    assert not list(tmp_path.rglob("stray*"))


def test_an_export_adds_the_learners_snapshots_to_the_files(bugkata, workspace, tmp_path):
    theirs = {"stall": [{"stall.py": "theirs"}], "gone": [{"a.py": ""}]}
    path = export_of(tmp_path, snapshots=theirs, damaged={"draft stall": "{"})
    bugkata("start", "stall")
    work = {"stall.py": "import aid", "aid.py": "x"}
    for files in ({"README.md": "notes"}, {**work, "README.md": "notes", "scratch.py": ""}):
        write_tree(workspace / "stall", files)
        bugkata("reset", "--yes")
    for _ in range(2):
        bugkata("progress", "export", path)
        export = json.loads(path.read_text())
        assert export["snapshots"] == {**theirs, "stall": [*theirs["stall"], work]}
        assert export["damaged"] == {"draft stall": "{"}
    assert "added 1 earlier version." in bugkata("progress", "import", path).stdout


@pytest.mark.parametrize("part", [{"snapshots": {"stall": "x"}}, {"damaged": ["x"]}])
def test_export_spares_a_file_with_a_part_that_it_cannot_carry(bugkata, workspace, tmp_path, part):
    path = export_of(tmp_path, **part)
    assert "another file name" in bugkata("progress", "export", path, status=2).stderr
