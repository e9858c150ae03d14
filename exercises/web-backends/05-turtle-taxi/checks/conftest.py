import pytest
from limiter import Limiter


class Rank:
    """A limiter with 3 tokens a bucket and one more every 10 seconds, on a clock set by hand."""

    def __init__(self, interval=10):
        self.now = 0
        self.limiter = Limiter(3, interval, lambda: 1 + self.now)

    def call(self, at, peer="192.0.2.7:50112"):
        """The answer to one request, made at the given second."""
        self.now = at
        return self.limiter.request(peer)

    def rush(self, at, peer="192.0.2.7:50112"):
        """How many of ten requests, all made at the given second, are let in."""
        return sum(self.call(at, peer)[0] == 200 for _ in range(10))

    def sweep(self, at):
        self.now = at
        self.limiter.sweep()


@pytest.fixture
def rank():
    return Rank()


@pytest.fixture
def rank_with():
    return Rank
