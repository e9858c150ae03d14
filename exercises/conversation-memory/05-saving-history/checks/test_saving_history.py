import json
import os

import pytest
from saving_history import load_history, save_history

OLD = [{"role": "user", "content": "Who is the tall one?"}]
NEW = [*OLD, {"role": "assistant", "content": "Zoé 🐦"}]


def kept_copy(path):
    """The contents of the file that was set aside, if there is one."""
    kept = path.with_name("history.json.damaged")
    return kept.read_bytes() if kept.exists() else None


@pytest.mark.parametrize("history", [NEW, []], ids=["a chat", "no messages"])
def test_what_was_saved_is_loaded(path, capsys, history):
    save_history(OLD, path)
    save_history(history, path)
    assert load_history(path) == history
    assert [file.name for file in path.parent.iterdir()] == ["history.json"]
    assert capsys.readouterr().err == ""


def test_the_file_is_history_json_unless_named(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    save_history(NEW)
    assert path.exists()
    assert load_history() == NEW


def test_the_file_is_readable_utf8_on_any_computer(path, western_windows):
    save_history(NEW, path)
    assert '\n    "content": "Zoé 🐦"' in path.read_bytes().decode("utf-8")
    assert load_history(path) == NEW


def test_a_save_that_fails_loses_nothing(path):
    save_history(OLD, path)
    with pytest.raises(TypeError):
        save_history([*OLD, {"role": "assistant", "content": object()}], path)
    assert load_history(path) == OLD
    save_history(NEW, path)
    assert load_history(path) == NEW


def test_the_power_may_fail_at_any_moment_of_a_save(path, watch):
    save_history(OLD, path)
    before = path.read_bytes()
    moments = watch(path)
    save_history(NEW, path)
    after = path.read_bytes()
    broken = [contents for contents in moments if contents not in (before, after)]
    assert broken == []


def test_the_whole_history_is_pushed_to_the_disk(path, monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: sizes.append(os.fstat(descriptor).st_size))
    save_history(NEW, path)
    assert path.stat().st_size in sizes


def test_a_first_run_starts_empty_and_quietly(path, capsys):
    load_history(path).append(OLD[0])
    assert load_history(path) == []
    assert capsys.readouterr().err == ""


def test_a_damaged_file_is_kept_and_the_user_is_told(path, capsys):
    path.write_bytes(b'[{"role": "us')
    assert load_history(path) == []
    assert kept_copy(path) == b'[{"role": "us'
    assert not path.exists()
    assert "history.json.damaged" in capsys.readouterr().err


def test_a_file_may_be_cut_short_anywhere(path):
    whole = '[{"role": "user", "content": "Zoé"}]'.encode()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        assert load_history(path) == []
        assert kept_copy(path) == whole[:size]


def test_a_file_mangled_by_an_old_editor_is_set_aside(path):
    mangled = '[{"role": "user", "content": "Zoé"}]'.encode("cp1252")
    path.write_bytes(mangled)
    assert load_history(path) == []
    assert kept_copy(path) == mangled


@pytest.mark.parametrize("text", ["{}", '""', "null", "42", '{"messages": []}'])
def test_json_that_is_no_history_is_set_aside(path, text):
    path.write_bytes(text.encode())
    assert load_history(path) == []
    assert kept_copy(path) == text.encode()


@pytest.mark.parametrize(
    "stray",
    [
        pytest.param("hello", id="bare text"),
        pytest.param({"content": "hello"}, id="no role"),
        pytest.param({"role": "gull", "content": "hello"}, id="unknown role"),
        pytest.param({"role": "user"}, id="no content"),
        pytest.param({"role": "user", "content": 7}, id="content is a number"),
    ],
)
def test_one_bad_message_spoils_the_file(path, stray):
    contents = json.dumps([*OLD, stray]).encode()
    path.write_bytes(contents)
    assert load_history(path) == []
    assert kept_copy(path) == contents


def test_what_cannot_be_opened_is_reported_and_left_alone(path):
    path.mkdir()
    with pytest.raises(OSError):
        load_history(path)
    assert path.is_dir()
