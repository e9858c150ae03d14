import datetime
import importlib
import io
from types import SimpleNamespace

import daily_sessions
import pytest


@pytest.fixture(autouse=True)
def calendar(monkeypatch, tmp_path):
    """Start the program on 9 March 2031, beside an empty sessions folder."""
    calendar = SimpleNamespace(day=9)

    class Date(datetime.date):
        @classmethod
        def today(cls):
            return cls(2031, 3, calendar.day)

    class DateTime(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return cls(2031, 3, calendar.day, 12, tzinfo=tz)

        today = now

    monkeypatch.setattr(datetime, "date", Date)
    monkeypatch.setattr(datetime, "datetime", DateTime)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sessions").mkdir()
    importlib.reload(daily_sessions)
    return calendar


@pytest.fixture
def model():
    """Answers in capitals. Its `heard` is the text of the latest messages it was sent."""

    def answer(messages):
        answer.heard = [message["content"] for message in messages]
        return messages[-1]["content"].upper()

    return answer


@pytest.fixture
def western_windows(monkeypatch):
    """Text files default to Windows-1252, as they do on many computers."""
    monkeypatch.setattr(io, "text_encoding", lambda encoding, *_: encoding or "cp1252")
