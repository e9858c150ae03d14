"""Writes the list that Tansy pins to the boathouse door."""


def write_lines(owed):
    """A line for each customer, in alphabetical order, and then the day's takings."""
    lines = []
    # BUG 4: names are sorted without their amounts
    # hint: -5 xp Print owed in bills(), and compare it with the lines that come out.
    # hint: -12 xp In write_lines(), zip() pairs by position. The names have been sorted, but
    # the amounts are still in their old order.
    # hint: -20 xp Sort the pairs together: loop over sorted(owed.items()).
    for name, coins in zip(sorted(owed), owed.values()):
        lines.append(f"{name} owes {coins}")
    lines.append(f"Takings: {sum(owed.values())}")
    return lines
