"""Reads a time as an LMS wrote it, or as a spreadsheet saved it since. Nothing is guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from grader.core.text.language import tr

# English, French, Spanish, German, Italian, Portuguese and Dutch, without accents.
_MONTHS = (
    "january janvier enero januar gennaio janeiro januari",
    "february fevrier febrero februar febbraio fevereiro februari",
    "march mars marzo marz marco maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin junio juni giugno junho",
    "july juillet julio juli luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre octubre oktober ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre diciembre dezember dicembre dezembro",
)
_WEEKDAY = r"(?:[a-z-]+\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[a-z]{3,})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"{_DAY}[ -](?:de )?{_MONTH},?[ -](?:de )?{_YEAR}",
    rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})",
    rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]{_YEAR}",
)
# In a file's name, the colon is gone: "951 PM".
_CLOCK = (
    r"(?:t|,? (?:at |a |um )?)(?P<hour>\d\d?)(?:[:.]| ?h ?)?(?P<minute>\d\d)"
    r"(?:[:.](?P<seconds>\d\d)(?:[.,]\d+)?)?(?: ?(?P<half>[ap])\.? ?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_FORMS = [re.compile(f"{_WEEKDAY}{date}(?:{_CLOCK})?") for date in _DATES]
# A cell that has lost its format counts days. With fewer decimals, the minute is in doubt.
_DAY_COUNT = re.compile(r"[4-6]\d{4}[.,]\d{5,}")
_DAY_ZERO = datetime(1899, 12, 30)
_MOST_LETTERS = 80


class StatedTime(NamedTuple):
    time: str = ""
    """In ISO 8601, with an offset only if the text has one."""
    doubt: str = ""
    """Why the text gives no time. Empty too where nothing is stated."""


def is_day_first(texts: Iterable[str]) -> bool | None:
    """The order of day and month in one column, if a day over 12 shows it and none contradicts."""
    orders = set()
    for parts in map(_parts, texts):
        if "first" in parts:
            orders |= _orders(int(parts["first"]), int(parts["second"]))
    return orders.pop() if len(orders) == 1 else None


def read_time(text: str, day_first: bool | None = None) -> StatedTime:
    if not text.strip(" -–—"):
        return StatedTime()
    if _DAY_COUNT.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return StatedTime((_DAY_ZERO + timedelta(seconds=seconds)).isoformat())
    parts, shown = _parts(text), repr(text[:_MOST_LETTERS])
    if parts and not parts["hour"]:
        return StatedTime(doubt=tr("{text} has no time of day.", text=shown))
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day_first = next(iter(_orders(first, second)), day_first)
        if day_first is None and first != second:
            doubt = tr(
                "{text} may have the day or the month first. Write it as 2027-02-08 23:59.",
                text=shown,
            )
            return StatedTime(doubt=doubt)
        day, month = (first, second) if day_first else (second, first)
        parts |= {"day": str(day), "month": str(month)}
    try:
        return StatedTime(_moment(parts).isoformat())
    except (KeyError, ValueError):
        doubt = tr("{text} cannot be read as a time. Write it as 2027-02-08 23:59.", text=shown)
        return StatedTime(doubt=doubt)


def _orders(first: int, second: int) -> set[bool]:
    return {first > 12} if (first > 12) != (second > 12) else set()


def _parts(text: str) -> dict[str, str]:
    letters = unicodedata.normalize("NFKD", text[: _MOST_LETTERS + 1]).casefold()
    plain = " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
    found = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
    return found.groupdict("") if found else {}


def _moment(parts: dict[str, str]) -> datetime:
    year, hour = int(parts["year"]), int(parts["hour"])
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"] == "p")
    elif parts["half"] == "a":
        raise ValueError(hour)
    offset = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
    zone = timezone(-offset if parts["sign"] == "-" else offset)
    return datetime(
        year + 2000 * (year < 100),
        _month(parts["month"]),
        int(parts["day"]),
        hour,
        int(parts["minute"]),
        int(parts["seconds"] or 0),
        tzinfo=zone if parts["utc"] or parts["sign"] else None,
    )


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    # An abbreviation that fits two months, or none, raises ValueError.
    (number,) = (n for n, names in enumerate(_MONTHS, 1) if f" {text}" in f" {names}")
    return number
