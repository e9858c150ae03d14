import builtins
import io
import os

import pytest


@pytest.fixture
def path(tmp_path):
    return tmp_path / "history.json"


@pytest.fixture
def watch(monkeypatch):
    """watch(path) gives a growing list: what that file holds after each operation on any file."""
    plain_open = io.open

    def start(path):
        seen = []

        def look():
            try:
                with plain_open(path, "rb") as file:
                    seen.append(file.read())
            except FileNotFoundError:
                seen.append(None)

        def watched(operation):
            def call(*args, **options):
                result = operation(*args, **options)
                look()
                return result

            return call

        for module in (builtins, io):
            monkeypatch.setattr(module, "open", watched(module.open))
        for name in ("remove", "rename", "replace", "unlink"):
            monkeypatch.setattr(os, name, watched(getattr(os, name)))
        return seen

    return start


@pytest.fixture
def western_windows(monkeypatch):
    """Text files default to Windows-1252, as they do on many computers."""
    plain_open = io.open

    def open_file(file, mode="r", buffering=-1, encoding=None, *args, **options):
        if "b" not in mode and encoding in (None, "locale"):
            encoding = "cp1252"
        return plain_open(file, mode, buffering, encoding, *args, **options)

    for module in (builtins, io):
        monkeypatch.setattr(module, "open", open_file)
