"""Copies the night logs of Highhorn Observatory into the royal archive."""

# BUG 3
import contextlib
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
        # BUG 1: the complaint is made but never raised
        # hint: -5 xp Call parse_line("Wyrm, 140") and follow it line by line. Where should it
        # stop?
        # hint: -10 xp Calling an exception class only builds an object. Like any unused value, it
        # is thrown away.
        # hint: -15 xp Put raise in front of the BadLine(...) for an impossible altitude.
        BadLine(f"impossible altitude in {line!r}")
    return name.strip(), degrees


def import_night(lines, archive):
    """Add each good line to the archive. Return the numbers of the bad ones, counting from 1."""
    rejected = []
    for number, line in enumerate(lines, start=1):
        try:
            name, degrees = parse_line(line)
            archive.add(name, degrees)
        # BUG 2: a failure of the archive passes for a bad line
        # hint: -5 xp Two calls stand in the try block of import_night(). Which of them fails when
        # the archive is full?
        # hint: -10 xp The handler takes every Exception for a fault in the line, even one that
        # comes from the archive.
        # hint: -15 xp Catch BadLine only.
        except Exception:
            rejected.append(number)
    return rejected


def import_season(paths, archive):
    """Import the logs in turn, and return {file name: numbers of its bad lines}.

    A cloudy night has no log, and is left out of the report.
    """
    report = {}
    # BUG 3: one missing log ends the whole import
    # hint: -5 xp In import_season(), which line runs next after a log turns out to be missing?
    # hint: -10 xp suppress() resumes after its with block, and the whole loop is inside that
    # block. Only the reading of one file may be excused.
    # hint: -15 xp Drop the suppress(). Inside the loop, put try around read_text() alone, and
    # continue on FileNotFoundError.
    with contextlib.suppress(FileNotFoundError):
        for path in map(Path, paths):
            text = path.read_text(encoding="utf-8")
            report[path.name] = import_night(text.splitlines(), archive)
    return report
