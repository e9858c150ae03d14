"""Tells the username from the assignment's title in Blackboard's names. Both may hold a "_"."""

import contextlib
import itertools
import re
from collections.abc import Collection, Mapping

from grader.classroom.items import Item, RefusedError
from grader.classroom.lms_names import Sender, blackboard_head
from grader.core.text.charsets import decode

# In any language, a receipt begins as "Name: Jane Doe (jdoe)".
_RECEIPT = re.compile(r"[^:\n]{1,30}:\s*([^\n]*?) *\(([^()\n]+)\) *(?:\n|\Z)")
_RECEIPT_BYTES = 500


def with_usernames(
    senders: Mapping[str, Sender], items: Mapping[str, Item], known_ids: Collection[str]
) -> dict[str, Sender]:
    """The senders of one download, by entry, so that al_wu and bo_wu are not both "wu"."""
    heads = {entry: blackboard_head(entry) for entry in senders}
    by_place = zip(*(head.split("_") for head in heads.values()), strict=False)
    in_common = len(list(itertools.takewhile(lambda parts: len(set(parts)) == 1, by_place)))
    people = {}
    for entry, head in heads.items():
        if senders[entry].is_receipt:
            people[head] = _in_receipt(items[entry], head)
    found = {}
    for entry, head in heads.items():
        username, name = people.get(head) or (_after_the_title(head, in_common, known_ids), "")
        found[entry] = senders[entry]._replace(id=username, name=name or username)
    return found


def _in_receipt(receipt: Item, head: str) -> tuple[str, str] | None:
    """The username and the person's name."""
    with contextlib.suppress(RefusedError):
        text = "" if receipt.is_link else decode(receipt.read(_RECEIPT_BYTES)).text
        if (found := _RECEIPT.match(text)) and head.endswith(f"_{found[2]}"):
            return found[2], found[1]
    return None


def _after_the_title(head: str, in_common: int, known_ids: Collection[str]) -> str:
    """The title is at most what all names begin with; the gradebook may show it to be less."""
    parts = head.split("_")
    longest_title = max(1, min(in_common, len(parts) - 1))
    readings = ["_".join(parts[start:]) for start in range(1, longest_title + 1)]
    return next((each for each in readings if each in known_ids), readings[-1])
