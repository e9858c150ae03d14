"""The option with which an author sees a course as it will be at another time."""

from datetime import datetime

import click

from grader.core.text.language import tr


def _read_time(_context: click.Context, _parameter: object, given: str | None) -> datetime | None:
    try:
        return None if given is None else datetime.fromisoformat(given).astimezone()
    except (ValueError, OverflowError, OSError):
        remedy = tr("Give a time such as 2027-02-01, 2027-02-01T09:00 or 2027-02-01T09:00-05:00.")
        raise click.BadParameter(remedy) from None


as_of_option = click.option(
    "--as-of",
    metavar="TIME",
    callback=_read_time,
    help=tr("Take in the tracks that are released by this time [default: now]."),
)
