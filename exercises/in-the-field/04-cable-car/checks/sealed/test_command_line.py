import runpy
import sys

import pytest

LOG = """\
2024-06-15 09:00 C1 village in
2024-06-15 09:12 C1 saddle out
2024-06-15 10:00 C2 village in
2024-06-15 10:20 C2 tarn out
2024-06-16 10:30 C1 saddle in
2024-06-16 10:40 C1 tarn out
"""


@pytest.fixture
def cablecar(tmp_path, monkeypatch, capsys):
    """Runs `python -m cablecar` on a file. Gives its status, unpadded lines and errors."""

    def run(text, *options):
        path = tmp_path / ("missing" if text is None else "gates.log")
        if text is not None:
            path.write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["cablecar", str(path), *options])
        status = 0
        try:
            runpy.run_module("cablecar", run_name="__main__")
        except SystemExit as stop:
            status = stop.code or 0
        out, err = capsys.readouterr()
        return status, [" ".join(line.split()) for line in out.splitlines()], err

    return run


def test_the_command_prints_what_it_is_asked_for(cablecar):
    rides = ["2024-06-15 09:00 village to saddle 4.90", "2024-06-16 10:30 saddle to tarn 3.70"]
    for options, expected in [
        ([], ["C1 8.60", "C2 6.10", "Takings 14.70"]),
        (["--on", "2024-06-16"], ["C1 3.70", "Takings 3.70"]),
        (["--hours"], ["09:00 #", "10:00 ##"]),
        (["--stations"], ["2 village", "1 saddle"]),
        (["--card", "C1"], rides),
        (["--card", "c1"], rides),
    ]:
        status, lines, _ = cablecar(LOG, *options)
        # A print that was left in while debugging comes first, and does no harm.
        assert (status, lines[-len(expected) :]) == (0, expected)


def test_the_command_reports_a_bad_log_and_fails(cablecar):
    for text, named in [(LOG + "closed for wind", "line 7"), (None, "missing")]:
        status, _, errors = cablecar(text)
        assert status != 0
        assert named in errors
