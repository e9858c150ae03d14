"""What the names in a Canvas or Moodle download say of who handed a file in."""

import re
from collections.abc import Collection
from typing import NamedTuple

_MOODLE = re.compile(r"([^/]*)_(\d+)_assignsubmission_[a-z]+(?:_?/|_|$)(.*)", re.DOTALL)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_)?(.+)")
# Tried at every underscore, as a student's name or file may hold numbers too.
_CANVAS_IDS = re.compile(r"(?=(_LATE)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html)$))")


class Sender(NamedTuple):
    system: str
    id: str
    name: str
    file: str
    attempt: int = 0
    late: bool | None = None


def sender_of(path: str, known_ids: Collection[str] = ()) -> Sender | None:
    """Who handed in the file at `path`, if an LMS named it.

    `known_ids` are those of the gradebook, which settle a name that can be read two ways.
    """
    if found := _MOODLE.fullmatch(path):
        return Sender("moodle", found[2], found[1], found[3])
    first, slash, rest = path.partition("/")
    if found := _CANVAS_ANONYMOUS.fullmatch(first):
        file = found[4] + slash + rest
        return Sender(
            "canvas", found[2], f"anon {found[2]}", file, int(found[3] or 0), bool(found[1])
        )
    readings = [each for each in _CANVAS_IDS.finditer(first) if each.start()]
    if not readings:
        return None
    found = next((each for each in readings if each[2] in known_ids), readings[0])
    file = (found[4] or found[5]) + slash + rest
    return Sender(
        "canvas", found[2], first[: found.start()], file, int(found[3] or 0), bool(found[1])
    )
