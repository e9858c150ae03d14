"""Copies the night logs of Highhorn Observatory into the royal archive."""

from pathlib import Path


class BadLine(Exception):
    """A line of a log that is not a possible sighting."""


def parse_line(line):
    """Turn "Wyrm, 41.5" into ("Wyrm", 41.5). Altitudes run from 0 to 90 degrees inclusive."""
    try:
        name, altitude = line.split(",")
        degrees = float(altitude)
    except ValueError as error:
        raise BadLine(f"cannot read {line!r}") from error
    if not 0 <= degrees <= 90:
        raise BadLine(f"impossible altitude in {line!r}")
    return name.strip(), degrees


def import_night(lines, archive):
    """Add each good line to the archive. Return the numbers of the bad ones, counting from 1."""
    rejected = []
    for number, line in enumerate(lines, start=1):
        try:
            name, degrees = parse_line(line)
            archive.add(name, degrees)
        except BadLine:
            rejected.append(number)
    return rejected


def import_season(paths, archive):
    """Import the logs in turn, and return {file name: numbers of its bad lines}.

    A cloudy night has no log, and is left out of the report.
    """
    report = {}
    for path in map(Path, paths):
        try:
            text = path.read_text(encoding="utf-8")
        except FileNotFoundError:
            continue
        report[path.name] = import_night(text.splitlines(), archive)
    return report
