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
    # BUG 1: members cannot be dictionary keys
    # hint: -5 xp league_table() uses members as keys. Try hash() on one.
    # hint: -15 xp A class that defines __eq__ loses the hash that it inherited. It needs one
    # that is the same for equal members.
    # hint: -25 xp Give Member a __hash__ method that returns hash(self.number).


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
        # BUG 2: comparing a tile with anything else crashes
        # hint: -5 xp What is other when Rack.holds() comes to a gap?
        # hint: -15 xp __eq__ can be handed any object. For one that it does not know, it should
        # let Python ask that object instead.
        # hint: -25 xp Begin by returning NotImplemented unless other is a Tile.
        return {self.left, self.right} == {other.left, other.right}

    def __hash__(self):
        # BUG 3: equal tiles have different hashes
        # hint: -5 xp Compare Tile(2, 5) and Tile(5, 2) as a set does: first by hash, then with
        # ==.
        # hint: -15 xp Equal objects must have equal hashes. Equality ignores which way round a
        # tile lies, but a tuple does not.
        # hint: -25 xp Hash something without an order: frozenset((self.left, self.right)).
        return hash((self.left, self.right))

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
            # BUG 4: a lookalike is played in place of the chosen tile
            # hint: -5 xp Put two tiles with the same pips on a rack, play the second, and see
            # whose is left.
            # hint: -15 xp == calls Tile.__eq__, for which tiles from different boxes are alike.
            # play() is about one particular object.
            # hint: -25 xp In play(), compare with "is".
            if held == tile:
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
