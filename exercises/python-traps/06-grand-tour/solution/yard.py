"""The store of crates, and the wagons that carry them."""


class Store:
    """Knows which crates each act needs, from (act, crate) pairs."""

    def __init__(self, inventory):
        self.crates = {}
        for act, crate in inventory:
            self.crates.setdefault(act, []).append(crate)

    def crates_for(self, act):
        return self.crates.get(act, [])


def load(crates, sizes):
    """Fill wagons of these sizes in order. Return the loads, and the crates left over."""
    waiting = iter(crates)
    loads = []
    for size in sizes:
        loads.append([crate for _, crate in zip(range(size), waiting, strict=False)])
    return loads, list(waiting)
