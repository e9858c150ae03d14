class Tape:
    """A log of a million entries, which wears out after 50 looks."""

    def __init__(self, entries_per_minute):
        self.entries_per_minute = entries_per_minute
        self.looks = 0

    def __len__(self):
        return 1_000_000

    def __getitem__(self, position):
        self.looks += 1
        assert self.looks <= 50, "The tape wore out after 50 looks."
        return range(len(self))[position] // self.entries_per_minute, 1


def bridge(bears):
    """A holds() function for a bridge that bears so many crates. It allows 25 trips."""
    loads = []

    def holds(crates):
        loads.append(crates)
        assert len(loads) <= 25, f"The cart gave up after these loads: {loads}"
        return crates <= bears

    return holds
