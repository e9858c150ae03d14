"""What release 1.4 did and must still do, and the new command to reinstate."""

import json
import runpy

import pytest
from boxoffice import BoxOffice, BoxOfficeError, NotFound, loads, statement


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the program on one season. Gives its exit status, its lines and its complaint."""

    def run(words):
        season = str(tmp_path / "season.json")
        monkeypatch.setattr("sys.argv", ["boxoffice", season, *words.split()])
        with pytest.raises(SystemExit) as stop:
            runpy.run_module("boxoffice", run_name="__main__")
        printed = capsys.readouterr()
        return stop.value.code or 0, printed.out.splitlines(), printed.err

    return run


def test_the_commands_in_the_readme_keep_a_season(command):
    assert command("add Moonrise 1000") == (0, ["Moonrise is on sale"], "")
    assert command("book Moonrise Beetle B1 B2") == (0, ["Booking 1: take 20.00"], "")
    assert command("cancel 1") == (0, ["Refund 20.00"], "")
    assert "20.00" in command("reinstate 1")[1][0]
    house = command("house Moonrise")[1]
    assert house[:2] == ["A ........", "B xx......"]
    assert house[6:] == ["Beetle: B1 B2", "Takings 20.00"]
    assert command("statement Beetle") == (0, ["1 Moonrise 20.00", "Total 20.00"], "")


def test_a_refused_command_fails_and_says_why(command):
    for words, why in [("dance", "no such command"), ("cancel 7", "no booking 7")]:
        status, lines, complaint = command(words)
        assert (status, lines) == (1, [])
        assert why in complaint


def test_a_show_is_added_once_and_before_it_is_booked():
    office = BoxOffice()
    with pytest.raises(NotFound):
        office.book("Moonrise", "Ant", ["B1"])
    office.add_show("Moonrise", 1000)
    with pytest.raises(BoxOfficeError):
        office.add_show("Moonrise", 500)


def test_a_statement_adds_up_every_booking_in_whole_pence():
    office = BoxOffice()
    for title in ["Moonrise", "Dewfall", "The Web"]:
        office.add_show(title, 995)
        office.book(title, "Ant", ["B1"])
    expected = ["1 Moonrise 9.95", "2 Dewfall 9.95", "3 The Web 8.95", "Total 28.85"]
    assert statement(office, "Ant") == expected


def test_an_old_season_does_not_reuse_the_numbers_of_its_deleted_bookings():
    season = {"shows": [{"title": "Moonrise", "pence": 1000}], "bookings": [], "next_ref": 3}
    assert loads(json.dumps(season)).book("Moonrise", "Ant", ["B1"]).ref == 3
