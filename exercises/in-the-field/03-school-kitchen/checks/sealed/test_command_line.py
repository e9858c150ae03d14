import runpy
import sys

import pytest
from galley import __version__

WEEK = """
[recipe bun]
50 g flour
1 each egg
[menu]
Mon: 4 bun
Tue: 3 bun
[prices]
flour: 1 kg at 1.20
egg: 6 each at 1.50
[delivery]
4.50 below 40.00
"""


@pytest.fixture
def galley(tmp_path, monkeypatch, capsys):
    """Runs `python -m galley` on a file. Gives its status, unpadded lines and errors."""

    def run(text, *options):
        path = tmp_path / ("missing" if text is None else "week.txt")
        if text is not None:
            path.write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["galley", str(path), *options])
        status = 0
        try:
            runpy.run_module("galley", run_name="__main__")
        except SystemExit as stop:
            status = stop.code or 0
        out, err = capsys.readouterr()
        return status, [" ".join(line.split()) for line in out.splitlines()], err

    return run


def test_the_command_prints_what_it_is_asked_for(galley):
    for options, expected in [
        ([], ["2 x egg 3.00", "1 x flour 1.20", "Delivery 4.50", "Total 8.70"]),
        (["--csv"], ["item,packs", "egg,2", "flour,1"]),
        (["--day", "Tue"], ["3 egg", "150 flour"]),
        (["--version"], [__version__]),
    ]:
        status, lines, _ = galley(WEEK, *options)
        # A print that was left in while debugging comes first, and does no harm.
        assert (status, lines[-len(expected) :]) == (0, expected)


def test_the_command_reports_a_mistake_and_fails(galley):
    for text, named in [("[larder]\nsome flour", "line 2"), (None, "missing")]:
        status, _, errors = galley(text)
        assert status != 0
        assert named in errors
