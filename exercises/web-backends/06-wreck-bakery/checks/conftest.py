import copy
import itertools

import pytest
from bakery import Bakery
from gateway import Gateway
from messages import Request
from till import Till


class Town:
    """The bakery behind its gateway, with a pretend bank and a pretend cable."""

    def __init__(self):
        self.bank = "open"
        self.charges = []
        self.cable = []
        self.sent = 0
        self.bakery = Bakery(self.charge)
        self.gateway = Gateway(self.bakery.take_order)

    def charge(self, customer, amount):
        if self.bank == "shut":
            raise ConnectionRefusedError
        if self.bank == "declining":
            return False
        self.charges.append((customer, amount))
        return True

    def post(self, customer, key, body):
        """One request. As on a real network, each side has its own copy of a message."""
        return copy.deepcopy(self.gateway.handle(Request(customer, key, copy.deepcopy(body))))

    def send(self, request):
        """Like post, but each request meets the next mishap listed in self.cable."""
        self.sent += 1
        if self.sent > 20:
            pytest.fail("The till keeps on sending.")
        mishap = self.cable.pop(0) if self.cable else None
        if mishap == "request lost":
            raise TimeoutError
        response = self.post(request.customer, request.key, request.body)
        if mishap == "reply lost":
            raise TimeoutError
        return response

    def till(self, customer):
        numbers = itertools.count(1)
        return Till(customer, self.send, lambda: f"order-{next(numbers)}")


@pytest.fixture
def town():
    return Town()
