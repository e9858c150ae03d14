import shutil

from grader.learning.workspace import locate_workspace
from tests.support.lessons import SOLUTION, write_lesson


def test_the_workspace_is_the_variable_then_the_folder_around_then_home(tmp_path, monkeypatch):
    (tmp_path / "around/.bugkata").mkdir(parents=True)
    (tmp_path / "around/a/b").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "around/a/b")
    assert locate_workspace().root == tmp_path / "workspace"
    monkeypatch.delenv("BUGKATA_WORKSPACE")
    assert locate_workspace().root == tmp_path / "around"
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert locate_workspace().root == tmp_path / "home/bugkata"


def test_a_copy_plays_on_from_a_subfolder_without_the_course(
    bugkata, workspace, course, tmp_path, monkeypatch
):
    for command in ("done reading", "start stall", "start stock"):
        bugkata(*command.split())
    copy = shutil.copytree(workspace, tmp_path / "my köpy")
    shutil.rmtree(course)
    (copy / "stall/stall.py").write_text(SOLUTION)
    monkeypatch.delenv("BUGKATA_WORKSPACE")
    monkeypatch.chdir(copy / "stall/checks")
    assert bugkata("check", "--json").json["lesson"] == "stall"
    assert bugkata("status", "--json").json["xp"] == 250
    monkeypatch.chdir(workspace)
    assert bugkata("status", "--json").json["xp"] == 150


def test_a_lesson_started_by_path_is_found_by_id_even_once_it_is_gone(bugkata, workspace, tmp_path):
    lesson = write_lesson(tmp_path / "07-loose")
    assert bugkata("start", lesson, "--json").json["path"] == str(workspace / "loose")
    shutil.rmtree(lesson)
    assert "Mira" in bugkata("show", "loose").stdout


def test_removing_a_lesson_takes_no_xp(bugkata, workspace, course, monkeypatch):
    bugkata("done", "reading")
    shutil.rmtree(course / "market/03-reading")
    assert bugkata("status", "--json").json["xp"] == 150
    monkeypatch.chdir(workspace / "reading")
    assert "no longer in the course" in bugkata("show", status=2).stderr
