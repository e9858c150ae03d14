"""What the names in an LMS's download say of who handed a file in, and when."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from grader.classroom.times import read_time

# The id is a participant's or a team's. Moodle's default team has none.
_MOODLE = re.compile(r"([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_?/|_|$)(.*)", re.DOTALL)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_)?(.+)")
# Tried at every underscore, as a student's name or file may hold numbers too.
_CANVAS_IDS = re.compile(r"(?=(_LATE)?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html)$))")
_BLACKBOARD = re.compile(
    r"([^/_]*_[^/]+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)", re.DOTALL
)
# The numbers are the user's and the assignment's. Older versions make no folder.
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - ([^/]+?) ?- ((?:(?! - )[^/])*?\d{4}(?:(?! - )[^/])*? "
    r"\d\d?(?:[:_.]| ?h ?)?\d\d(?:\s?[AaPp]\.? ?[Mm]\.?)?)(?:/| ?- ?|$)(.*)",
    re.DOTALL,
)
_RECEIPT = "Blackboard receipt.txt"
_TIMED = ("blackboard", "brightspace")


class Sender(NamedTuple):
    system: str
    id: str
    name: str
    file: str
    attempt: int = 0
    """Canvas's number for the upload; elsewhere, the digits of the time."""
    late: bool | None = None

    @property
    def time(self) -> str:
        """In ISO 8601; empty where the name states none that can be read."""
        if self.system not in _TIMED or not self.attempt:
            return ""
        return re.sub(r"(.{4})(..)(..)(..)(..)(..)", r"\1-\2-\3T\4:\5:\6", f"{self.attempt:014}")

    @property
    def is_receipt(self) -> bool:
        return self.system == "blackboard" and self.file == _RECEIPT

    @property
    def key(self) -> tuple[str, ...]:
        """What all the files of one student or team have in common."""
        if self.system == "blackboard":
            return self.system, self.id
        # In Brightspace, a team's name may be followed by that of the member who uploaded.
        name = self.name.partition(" - ")[0] if self.system == "brightspace" else self.name
        return self.system, self.id, name


def sender_of(path: str, known_ids: Collection[str] = ()) -> Sender | None:
    """Who handed in the file at `path`, if an LMS named it.

    `known_ids` are those of the gradebook, which settle a name that can be read two ways.
    """
    readings = readings_of(path)
    return next((each for each in readings if each.id in known_ids), next(iter(readings), None))


def readings_of(path: str) -> list[Sender]:
    """Each way in which `path` can be read as an LMS's name, the likeliest first."""
    if found := _MOODLE.fullmatch(path):
        return [Sender("moodle", found[2] or "", found[1], found[3])]
    if found := _BRIGHTSPACE.fullmatch(path):
        attempt = _digits_of(found[3].replace("_", ":"))
        return [Sender("brightspace", found[1], found[2], found[4], attempt)]
    if found := _BLACKBOARD.fullmatch(path):
        attempt = _digits_of(f"{found[2]} {found[3].replace('-', ':')}")
        username = found[1].rpartition("_")[2]
        return [Sender("blackboard", username, username, found[4] or _RECEIPT, attempt)]
    first, slash, rest = path.partition("/")
    if found := _CANVAS_ANONYMOUS.fullmatch(first):
        file, attempt, late = found[4] + slash + rest, int(found[3] or 0), bool(found[1])
        return [Sender("canvas", found[2], f"anon {found[2]}", file, attempt, late)]
    readings: dict[int, Sender] = {}
    for found in _CANVAS_IDS.finditer(first):
        name, file = first[: found.start()], (found[4] or found[5]) + slash + rest
        # With no letter it is no person's name, and more likely the year of a date.
        if any(letter.isalpha() for letter in name):
            sender = Sender("canvas", found[2], name, file, int(found[3] or 0), bool(found[1]))
            readings.setdefault(found.start(2), sender)
    return list(readings.values())


def blackboard_head(path: str) -> str:
    """The assignment's title and the username, which one name alone cannot tell apart."""
    found = _BLACKBOARD.fullmatch(path)
    return found[1] if found else ""


def _digits_of(time: str) -> int:
    return int(re.sub(r"\D", "", read_time(time).time[:19]) or 0)


def misfit(senders: Mapping[str, Sender | None], folders: Collection[str]) -> str:
    """The entry which shows that a download is not one LMS's; empty if all of it fits.

    `senders` is by entry, and `folders` are those entries that are or lie in a folder.
    """
    system = next((each.system for each in senders.values() if each), None)
    names: dict[str, str] = {}
    uploads: dict[tuple[str, str], int] = {}
    for entry, sender in senders.items():
        if sender is None or sender.system != system:
            return entry
        if system == "canvas":
            # Canvas gives an id one name, renames a student's second upload of a file, and makes
            # no folders, though an instructor may have unpacked a student's zip into one.
            upload = sender.id, "" if entry in folders else sender.file
            is_repeat = uploads.setdefault(upload, sender.attempt) != sender.attempt
            if is_repeat or names.setdefault(sender.id, sender.name) != sender.name:
                return entry
    return ""
