"""Reads the club's file.

household: Ada, Bram
ring: Ada, Cleo, Bram, Dov
"""

from dataclasses import dataclass, field


@dataclass
class Club:
    households: list[list[str]]
    past_rings: list[list[str]] = field(default_factory=list)
    """These may name people who have since left."""

    @property
    def members(self):
        return [name for household in self.households for name in household]


def read_club(text):
    """Raises ValueError for a line of another kind, or for two members with the same name.

    A name may hold anything but a comma.
    """
    club = Club([])
    lists = {"household": club.households, "ring": club.past_rings}
    for line in filter(None, map(str.strip, text.splitlines())):
        kind, _, names = line.partition(":")
        if kind not in lists:
            raise ValueError(f"cannot read: {line}")
        lists[kind].append([name.strip() for name in names.split(",")])
    if len(set(club.members)) < len(club.members):
        raise ValueError("two members have the same name")
    return club
