import pytest
from comet_log import BadLine, import_night, import_season, parse_line


class Archive:
    def __init__(self, trouble=None):
        self.sightings = []
        self.trouble = trouble

    def add(self, name, degrees):
        if self.trouble:
            raise self.trouble
        self.sightings.append((name, degrees))


@pytest.fixture
def nights(tmp_path):
    """Monday and Wednesday have logs. Tuesday was cloudy."""
    monday, tuesday, wednesday = (tmp_path / name for name in ("mon", "tue", "wed"))
    monday.write_text("Wyrm, 12\nink blot\n")
    wednesday.write_text("Comet, 40\n")
    return monday, tuesday, wednesday


@pytest.mark.parametrize("altitude", [140, 90.5, -0.5])
def test_an_impossible_altitude_is_a_bad_line(altitude):
    with pytest.raises(BadLine):
        parse_line(f"Wyrm, {altitude}")


@pytest.mark.parametrize(
    "trouble", [OSError("archive full"), ValueError("archive closed")], ids=str
)
def test_trouble_in_the_archive_reaches_the_caller(trouble):
    with pytest.raises(type(trouble)):
        import_night(["Wyrm, 12"], Archive(trouble))


def test_a_season_with_a_cloudy_night_is_imported(nights):
    archive = Archive()
    report = import_season(nights, archive)
    assert archive.sightings == [("Wyrm", 12), ("Comet", 40)]
    assert report == {"mon": [2], "wed": []}


def test_a_missing_archive_is_not_a_cloudy_night(nights):
    with pytest.raises(FileNotFoundError):
        import_season(nights, Archive(FileNotFoundError("no archive")))


def test_a_log_that_cannot_be_opened_is_not_a_cloudy_night(tmp_path):
    with pytest.raises(OSError):
        import_season([tmp_path], Archive())


@pytest.mark.parametrize("altitude", [0, 41.5, 90])
def test_a_sighting_is_read(altitude):
    assert parse_line(f" Wyrm , {altitude}") == ("Wyrm", altitude)


@pytest.mark.parametrize("line", ["ink blot", "Wyrm, high"])
def test_an_unreadable_line_is_a_bad_line(line):
    with pytest.raises(BadLine):
        parse_line(line)


def test_a_mistake_by_the_caller_is_not_a_bad_line():
    with pytest.raises((AttributeError, TypeError)):
        parse_line(None)


def test_bad_lines_are_reported_and_the_rest_are_kept():
    archive = Archive()
    assert import_night(["ink blot", "Wyrm, 12", "Anvil, ?", "Comet, 40"], archive) == [1, 3]
    assert archive.sightings == [("Wyrm", 12), ("Comet", 40)]
