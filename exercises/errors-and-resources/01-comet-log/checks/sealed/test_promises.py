from pathlib import Path

import pytest
from comet_log import BadLine, import_night, import_season, parse_line

STARS = ["Axe", "Crown", "Ember", "Goat", "Harp", "Lantern", "Raven", "Tongs"]
TROUBLES = [KeyError, MemoryError, OverflowError, PermissionError, RuntimeError, TypeError]


def archive_with(room=99, trouble=None):
    class Archive:
        def __init__(self):
            self.sightings = []

        def add(self, name, degrees):
            if len(self.sightings) == room:
                raise trouble("the archive has failed")
            self.sightings.append((name, degrees))

        def __repr__(self):
            return "archive"

    return Archive()


def test_any_altitude_outside_0_to_90_is_a_bad_line(rng):
    for low, high in [
        (9001, 9049),
        (9100, 36000),
        (-49, -1),
        (-9000, -100),
        (10**5, 10**9),
        (-(10**9), -(10**5)),
    ]:
        with pytest.raises(BadLine):
            parse_line(f"{rng.choice(STARS)}, {rng.randint(low, high) / 100}")


def test_any_failure_of_the_archive_reaches_the_caller(rng):
    for trouble, room in zip(rng.sample(TROUBLES, 6), [1, 0, 2, 0, 5, 25], strict=True):
        lines = [f"{star}, {rng.randint(0, 90)}" for star in rng.choices(STARS, k=room + 2)]
        reached = False
        try:
            import_night(lines, archive_with(room, trouble))
        except trouble:
            reached = True
        assert reached, (
            f"The archive raised {trouble.__name__} at line {room + 1}, "
            "and it did not reach the caller."
        )


def test_every_log_is_imported_whichever_nights_were_cloudy(rng, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nights = [Path(f"night-{number}") for number in rng.sample(range(1, 366), 26)]
    clear, cloudy = nights[:2], nights[2:]
    sightings = [(star, rng.randint(0, 90)) for star in rng.sample(STARS, 2)]
    for night, (star, degrees) in zip(clear, sightings, strict=True):
        night.write_text(f"{star}, {degrees}\n", encoding="utf-8")
    logs = f"Only {clear[0]} and {clear[1]} have logs, each with one good line."
    for paths in (
        [cloudy[0], clear[0], cloudy[1], clear[1]],
        [clear[0], cloudy[0], cloudy[1], clear[1], cloudy[2]],
        [*cloudy[:12], clear[0], *cloudy[12:], clear[1]],
    ):
        archive = archive_with()
        assert import_season(paths, archive) == {night.name: [] for night in clear}, logs
        assert archive.sightings == sightings, f"{logs} Both belong in the archive."
