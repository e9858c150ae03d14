"""The ports of the Ombrel Airship Line, and the time that each of them keeps."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

ZONES = {
    "Ombrel": ZoneInfo("Europe/Lisbon"),
    "Vesper": ZoneInfo("America/Halifax"),
    "Saffron": ZoneInfo("Asia/Kolkata"),
}


def read_stamp(stamp, port):
    """The moment that an ISO stamp names, on the port's clock. ValueError if it has no offset."""
    moment = datetime.fromisoformat(stamp)
    if not moment.tzinfo:
        raise ValueError(f"{stamp} has no offset from UTC")
    return moment.astimezone(ZONES[port])


def minutes_between(start, end):
    """The whole minutes that pass from start to end: negative if end comes first."""
    gap = end.astimezone(UTC) - start.astimezone(UTC)
    return gap // timedelta(minutes=1)
