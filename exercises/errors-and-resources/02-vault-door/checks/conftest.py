import pytest


class Vault:
    """Holds two bars, and remembers what happened to its door."""

    def __init__(self):
        self.bars = {"gold": 12, "silver": 7}
        self.door = []
        self.jammed = False

    def unlock(self):
        if self.jammed:
            raise OSError("the door is jammed")
        self.door.append("unlocked")

    def lock(self):
        self.door.append("locked")

    def weigh(self, bar):
        if self.door[-1:] != ["unlocked"]:
            raise PermissionError("the vault is locked")
        return self.bars[bar]

    def take(self, bar):
        self.weigh(bar)
        return self.bars.pop(bar)


@pytest.fixture
def vault():
    return Vault()
