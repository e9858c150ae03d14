import json

import pytest
from hypothesis import given

from grader.core.errors import BugkataError
from grader.core.game.events import (
    NewerFormatError,
    export_text,
    merge,
    parse_export,
    parse_log,
    parse_snapshots,
    serialise,
)
from tests.support.events import event, logs


@given(logs, logs, logs)
def test_merging_is_order_free_repeatable_and_drops_nothing(a, b, c):
    merged = merge(a, b, c)
    assert merged == merge(merge(c[::-1], a), b) == merge(merged, b, merged)
    assert set(map(serialise, merged)) == set(map(serialise, a + b + c))


@given(logs)
def test_events_survive_a_log_and_an_export(log):
    assert parse_log("\n".join(map(serialise, log)), "log") == (log, [])
    drafts = {"a": {"a.py": "é = 1\n"}}
    assert parse_export(export_text(log, drafts), "file") == (merge(log), drafts, 0)


def test_a_line_torn_anywhere_costs_only_itself():
    first, last = event("solved"), serialise(event("hint"))
    for cut in range(1, len(last)):
        assert parse_log(f"{serialise(first)}\n{last[:cut]}", "log") == ([first], [2])


@pytest.mark.parametrize(
    "edit",
    [
        *({"xp": xp} for xp in (-1, "100", 1.5, None, True, 10**30)),
        *({"at": at} for at in ("today", "2025-03-01T12:00:00", "20250301T120000Z", 5)),
        {"lesson": ["stall"]},
        {"type": {}},
        {"id": 7},
        {"format": 0},
    ],
    ids=str,
)
def test_an_event_edited_into_nonsense_is_a_bad_line(edit):
    assert parse_log(json.dumps(event("solved") | edit), "log") == ([], [1])


@pytest.mark.parametrize("line", ["[]", "null", "7", '"at"', "<<<<<<< HEAD", "[" * 5000], ids=len)
def test_other_text_is_a_bad_line(line):
    good = event("solved")
    assert parse_log(f"{line}\n\n{serialise(good)}\r\n", "log") == ([good], [1])


@pytest.mark.parametrize(
    "text", ['{"format": 2}', '{"format": 1, "events": [{"format": 2}]}', 'x\n{"format": 2}\n']
)
def test_a_newer_format_is_refused(text):
    with pytest.raises(NewerFormatError, match="Upgrade"):
        parse_export(text, "file")


def test_an_export_cut_short_is_refused():
    with pytest.raises(BugkataError, match="cut short"):
        parse_export(export_text([event("solved"), event("hint")], {})[:-30], "file")


def test_damaged_entries_of_an_export_are_counted():
    good = event("solved")
    text = json.dumps({"format": 1, "events": [good, 3], "drafts": {"a": {"a.py": 1}}})
    assert parse_export(text, "file") == ([good], {}, 2)


def test_logs_joined_without_a_line_break_lose_nothing():
    both = [event("solved"), event("hint")]
    assert parse_log("".join(map(serialise, both)), "log") == (both, [])


@pytest.mark.parametrize(
    ("offered", "sound", "bad"),
    [
        (None, {}, 0),
        ({"a": [{"a.py": "1"}, {"a.py": "2"}]}, {"a": [{"a.py": "1"}, {"a.py": "2"}]}, 0),
        ({"a": [{"a.py": 1}, {"a.py": "2"}, []], "b": {}, "c": [{}]}, {"a": [{"a.py": "2"}]}, 3),
        ([{"a.py": "1"}], {}, 1),
    ],
)
def test_the_sound_snapshots_of_an_export_are_read(offered, sound, bad):
    text = json.dumps({"format": 1, "events": [], "snapshots": offered})
    assert parse_snapshots(text) == (sound, bad)


@pytest.mark.parametrize("text", ["", "[]", serialise(event("solved", snapshots=1))])
def test_only_an_export_has_snapshots(text):
    assert parse_snapshots(text) == ({}, 0)
