"""Goblin Orchard, a board game: deal out the tools, then take turns planting trees."""

EMPTY = "."


def deal(players, kit, handicaps):
    """A bag for each player: the kit, then any extras that handicaps lists for them.

    Players use up their tools during the game. The kit is needed again for the next one.
    """
    bags = {}
    for player in players:
        # BUG 1: every bag is the kit itself
        # hint: -5 xp After deal(), compare two of the bags, and the kit, using "is".
        # hint: -10 xp Assignment gives a list another name, and += then changes that same list.
        # hint: -20 xp Start each player's bag as a copy: list(kit).
        bag = kit
        bag += handicaps.get(player, [])
        bags[player] = bag
    return bags


class Orchard:
    """The board. Rows and columns count from 0, and a tree is a single letter."""

    def __init__(self, rows, columns):
        # BUG 2: the board is one row, repeated
        # hint: -5 xp Look at how the board is built. How many lists does that line create?
        # hint: -10 xp Multiplying a list repeats references to its items. It does not copy
        # them.
        # hint: -20 xp Build a new row each time: [[EMPTY] * columns for _ in range(rows)].
        self.squares = [[EMPTY] * columns] * rows
        self.earlier = []

    def plant(self, row, column, tree):
        """Make a move. A square that is taken is refused, and that is no move."""
        if self.squares[row][column] != EMPTY:
            raise ValueError("that square is taken")
        # BUG 3: the saved board shares its rows with the live one
        # hint: -5 xp Print self.earlier just before and just after the tree goes in.
        # hint: -10 xp copy() makes a new outer list that holds the very same rows, and the move
        # changes a row.
        # hint: -20 xp Copy each row: [list(line) for line in self.squares].
        self.earlier.append(self.squares.copy())
        self.squares[row][column] = tree

    def undo(self):
        """Take back the latest move, if there is one."""
        if self.earlier:
            self.squares = self.earlier.pop()

    def picture(self):
        """The board as a list of strings, top row first."""
        return ["".join(line) for line in self.squares]
