from datetime import UTC, datetime, timedelta

import pytest
from price_cache import PriceCache, Response


class Market:
    """A market whose price, header and time of day are set by the check."""

    def __init__(self):
        self.price = 5
        self.status = 200
        self.cache_control = "max-age=30"
        self.asked = []
        self.now = datetime(2001, 3, 1, 9, tzinfo=UTC)

    def fetch(self, url):
        self.asked.append(url)
        return Response(self.status, self.price, self.cache_control)

    def wait(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture
def market():
    return Market()


@pytest.fixture
def cache(market):
    """A cache with room for two responses."""
    return PriceCache(market.fetch, lambda: market.now, capacity=2)
