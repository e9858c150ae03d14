import json
from datetime import date
from pathlib import Path

import daily_sessions as logbook
import pytest


def logged(name):
    return [message["content"] for message in json.loads(Path(name).read_bytes())]


def test_the_first_chat_on_a_new_computer_is_logged(model):
    Path("sessions").rmdir()
    logbook.ask("fog", model)
    logbook.ask("rain", model)
    assert logged("sessions/2031-03-09.json") == ["fog", "FOG", "rain", "RAIN"]


def test_each_day_has_its_own_file(model, calendar):
    logbook.ask("fog", model)
    calendar.day = 10
    logbook.ask("sun", model)
    assert logged("sessions/2031-03-09.json") == ["fog", "FOG"]
    assert logged("sessions/2031-03-10.json") == ["sun", "SUN"]


def test_the_file_holds_the_whole_day(model):
    for question in "abcde":
        logbook.ask(question, model)
    assert logged("sessions/2031-03-09.json") == list("aAbBcCdDeE")


def test_the_model_hears_three_turns_and_the_question(model):
    for question in "abcde":
        logbook.ask(question, model)
    assert model.heard == list("bBcCdDe")


def test_a_short_chat_is_sent_whole(model):
    for question in "abc":
        logbook.ask(question, model)
    assert model.heard == list("aAbBc")


def test_a_turn_is_a_question_and_its_answer(model):
    assert logbook.ask("fog", model) == "FOG"
    assert logbook.load_session(logbook.session_path()) == [
        {"role": "user", "content": "fog"},
        {"role": "assistant", "content": "FOG"},
    ]


def test_a_new_day_starts_a_new_chat(model, calendar):
    logbook.ask("fog", model)
    calendar.day = 10
    logbook.ask("sun", model)
    assert model.heard == ["sun"]


def test_an_answer_after_midnight_stays_with_its_question(calendar):
    def slow_model(messages):
        calendar.day = 10
        return "At last"

    logbook.ask("Well?", slow_model)
    assert logged("sessions/2031-03-09.json") == ["Well?", "At last"]
    assert [file.name for file in Path("sessions").iterdir()] == ["2031-03-09.json"]


def test_after_midnight_the_page_for_today_is_the_new_one(calendar):
    calendar.day = 10
    assert logbook.session_path() == Path("sessions/2031-03-10.json")


def test_any_day_can_be_looked_up():
    assert logbook.session_path(day=date(2030, 1, 2)) == Path("sessions/2030-01-02.json")


def test_the_logbook_can_be_kept_anywhere(model):
    logbook.ask("fog", model, folder="island/ferry/log")
    assert logged("island/ferry/log/2031-03-09.json") == ["fog", "FOG"]


def test_a_failed_call_logs_nothing(model):
    def offline(messages):
        raise ConnectionError("gull on the aerial")

    logbook.ask("fog", model)
    with pytest.raises(ConnectionError):
        logbook.ask("rain", offline)
    assert logged("sessions/2031-03-09.json") == ["fog", "FOG"]


def test_a_damaged_file_is_not_written_over(model):
    page = Path("sessions/2031-03-09.json")
    page.write_bytes(b'[{"role": "us')
    with pytest.raises(ValueError):
        logbook.ask("fog", model)
    assert page.read_bytes() == b'[{"role": "us'


def test_the_file_is_readable_utf8(model, western_windows):
    logbook.ask("Zoé", model)
    logbook.ask("fog", model)
    assert "Zoé".encode() in Path("sessions/2031-03-09.json").read_bytes()
    assert model.heard == ["Zoé", "ZOÉ", "fog"]
