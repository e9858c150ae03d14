import pytest
from raven_post import PostOffice


class Sky:
    """Each flight meets the next of the outcomes: an exception, or a receipt."""

    def __init__(self):
        self.outcomes = []
        self.carried = []
        self.pauses = []

    def office(self, *outcomes, attempts=3):
        self.outcomes = list(outcomes)
        return PostOffice(self.fly, self.pauses.append, attempts)

    def fly(self, address, scroll):
        self.carried.append((address, scroll.read()))
        assert self.outcomes, "There was one flight too many."
        outcome = self.outcomes.pop(0)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


@pytest.fixture
def sky():
    return Sky()
