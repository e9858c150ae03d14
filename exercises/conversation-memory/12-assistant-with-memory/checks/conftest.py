import sys

import pytest


@pytest.fixture(autouse=True)
def no_real_model(monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.delenv("ANTHROPIC_MODEL", raising=False)
    monkeypatch.setitem(sys.modules, "anthropic", None)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "sessions"
