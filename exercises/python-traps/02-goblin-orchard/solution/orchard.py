"""Goblin Orchard, a board game: deal out the tools, then take turns planting trees."""

EMPTY = "."


def deal(players, kit, handicaps):
    """A bag for each player: the kit, then any extras that handicaps lists for them.

    Players use up their tools during the game. The kit is needed again for the next one.
    """
    bags = {}
    for player in players:
        bag = list(kit)
        bag += handicaps.get(player, [])
        bags[player] = bag
    return bags


class Orchard:
    """The board. Rows and columns count from 0, and a tree is a single letter."""

    def __init__(self, rows, columns):
        self.squares = [[EMPTY] * columns for _ in range(rows)]
        self.earlier = []

    def plant(self, row, column, tree):
        """Make a move. A square that is taken is refused, and that is no move."""
        if self.squares[row][column] != EMPTY:
            raise ValueError("that square is taken")
        self.earlier.append([list(line) for line in self.squares])
        self.squares[row][column] = tree

    def undo(self):
        """Take back the latest move, if there is one."""
        if self.earlier:
            self.squares = self.earlier.pop()

    def picture(self):
        """The board as a list of strings, top row first."""
        return ["".join(line) for line in self.squares]
