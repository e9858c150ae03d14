import pytest

from grader.core.game.events import serialise
from grader.learning.log import ProgressLog
from grader.learning.workspace import Workspace
from tests.support.events import event


@pytest.fixture
def log(tmp_path):
    log = ProgressLog(Workspace(tmp_path))
    log.absorb([event("solved")])
    return log


def test_a_torn_line_is_kept_and_reported_and_spares_the_next(log, tmp_path):
    torn = log.path.read_bytes() + b'{"at":"2025-\xff'
    log.path.write_bytes(torn)
    log.absorb([event("solved", "stock")])
    assert log.path.read_bytes().startswith(torn + b"\n")
    for reader in (log, ProgressLog(Workspace(tmp_path))):
        assert reader.progress().xp == 200
        assert "line 2 is damaged" in reader.warning()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_log_saved_by_a_windows_editor_goes_on(log, encoding):
    log.path.write_text(log.path.read_text() + "\n", encoding, newline="\r\n")
    log.absorb([event("solved", "stock")])
    assert (log.progress().xp, log.warning()) == (200, None)


def test_a_long_log_is_read_again_after_an_edit(log, tmp_path):
    with log.path.open("a") as file:
        file.writelines(serialise(event("checked")) + "\n" for _ in range(1000))
    assert log.progress() == ProgressLog(Workspace(tmp_path)).progress()
    log.path.write_text(log.path.read_text().replace('"xp":100', '"xp":300'))
    assert ProgressLog(Workspace(tmp_path)).progress().xp == 300


@pytest.mark.parametrize(
    "command", ["check", "status", "list", "start stall", "done reading", "progress export out"]
)
def test_a_newer_log_is_refused_untouched(bugkata, workspace, command):
    path = workspace / ".bugkata/progress.jsonl"
    path.write_text('{"format": 2}')
    assert "Upgrade" in bugkata(*command.split(), status=2).stderr
    assert path.read_text() == '{"format": 2}'
    assert [each.name for each in workspace.iterdir()] == [".bugkata"]
