"""The ports of the Ombrel Airship Line, and the time that each of them keeps."""

from datetime import UTC, datetime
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
    # BUG 1: the stamp is relabelled instead of converted
    # hint: -10 xp Give read_stamp() noon UTC for Saffron. Is the result the same moment?
    # hint: -20 xp replace() keeps the digits and swaps the zone, which names another moment.
    # Ombrel in winter hides this, since its offset is zero.
    # hint: -30 xp Convert with moment.astimezone(ZONES[port]).
    return moment.replace(tzinfo=ZONES[port])


def minutes_between(start, end):
    """The whole minutes that pass from start to end: negative if end comes first."""
    gap = end.astimezone(UTC) - start.astimezone(UTC)
    # BUG 2: the days of a gap are dropped
    # hint: -10 xp Try minutes_between() on moments 25 hours apart, then with end before start.
    # hint: -20 xp A timedelta holds days and seconds apart, and its seconds are never negative.
    # Minus ten minutes is -1 day plus 85,800 seconds.
    # hint: -30 xp Use gap.total_seconds() in place of gap.seconds, or gap // timedelta(minutes=1).
    return gap.seconds // 60
