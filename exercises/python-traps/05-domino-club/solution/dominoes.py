"""Members, tiles and racks of the Midnight Domino Club."""

from collections import Counter


class Member:
    """Known by the number on their card, which is for life. Stage names come and go.

    Members can be kept in sets, and used as dictionary keys.
    """

    def __init__(self, number, name):
        self.number = number
        self.name = name

    def __eq__(self, other):
        if not isinstance(other, Member):
            return NotImplemented
        return self.number == other.number

    def __repr__(self):
        return f"Member({self.number}, {self.name!r})"

    def __hash__(self):
        return hash(self.number)


class Tile:
    """Tiles with the same pips are equal, either way round and from whichever box.

    Other kinds of object may decide for themselves whether they equal a tile.
    """

    def __init__(self, left, right, box="club"):
        self.left = left
        self.right = right
        self.box = box

    def turn(self):
        self.left, self.right = self.right, self.left

    def __eq__(self, other):
        if not isinstance(other, Tile):
            return NotImplemented
        return {self.left, self.right} == {other.left, other.right}

    def __hash__(self):
        return hash(frozenset((self.left, self.right)))

    def __repr__(self):
        return f"Tile({self.left}, {self.right}, {self.box!r})"


class Rack:
    """A player's tiles, in slots. A tile that is played leaves a gap, None."""

    def __init__(self, tiles):
        self.slots = list(tiles)

    def holds(self, tile):
        """Whether the player has any tile with these pips."""
        return tile in self.slots

    def play(self, tile):
        """Lift this very tile off the rack. If it is not there, raise ValueError."""
        for slot, held in enumerate(self.slots):
            if held is tile:
                self.slots[slot] = None
                return
        raise ValueError("that tile is not on the rack")


def league_table(winners):
    """(member, wins) pairs, most wins first, from the winner of each game."""
    return Counter(winners).most_common()


def missing(tiles, highest=6):
    """The set of tiles needed to make a full box, from double blank to double highest."""
    full = {Tile(low, high) for high in range(highest + 1) for low in range(high + 1)}
    return full - set(tiles)
