"""Writes the list that Tansy pins to the boathouse door."""


def write_lines(owed):
    """A line for each customer, in alphabetical order, and then the day's takings."""
    lines = []
    for name, coins in sorted(owed.items()):
        lines.append(f"{name} owes {coins}")
    lines.append(f"Takings: {sum(owed.values())}")
    return lines
