"""A chart of the ground. Squares are (row, column); a digit is a height, and # is a spire."""

DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class Terrain:
    def __init__(self, rows):
        self.rows = rows

    def is_open(self, square):
        """Whether the square is on the chart and free of spires."""
        row, column = square
        if row < 0 or column < 0:
            return False
        try:
            return self.rows[row][column] != "#"
        except IndexError:
            return False

    def neighbours(self, square):
        """The open squares that are one step away."""
        row, column = square
        around = [(row + down, column + right) for down, right in DIRECTIONS]
        return [other for other in around if self.is_open(other)]

    def height(self, square):
        row, column = square
        return int(self.rows[row][column])

    def step_cost(self, here, there):
        """The charge that a rover uses for one step: 1, plus the square of any height gained."""
        climb = max(0, self.height(there) - self.height(here))
        return 1 + climb**2
