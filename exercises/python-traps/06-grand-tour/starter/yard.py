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
        # BUG 3: a crate is dropped after each full wagon
        # hint: -10 xp Number the crates and call load(). Where do the lost ones stand in the
        # line?
        # hint: -20 xp zip() asks its arguments from left to right. It has already taken a crate
        # when it learns that the wagon has no place left.
        # hint: -30 xp Put range(size) first in the zip, or use itertools.islice(waiting, size).
        loads.append([crate for crate, _ in zip(waiting, range(size), strict=False)])
    return loads, list(waiting)
