import pytest

from grader.browser.definitions import definitions

FILES = {
    "shop/__init__.py": "from .cart import Cart\n",
    "shop/cart.py": """\
from . import prices as tariff
from .prices import RATE, net

class Cart:
    def __init__(self, items):
        self.items = items

    def total(self):
        RATE = 2
        return net(self.items) * RATE + tariff.RATE + self.count()

    def count(self):
        return len(self.items) * RATE
""",
    "shop/prices.py": """\
RATE = 1

def net(items):
    return sum(item.total() for item in items)

class Item:
    def total(self): ...
""",
    "test_it.py": "from shop import Cart\nfrom shop import prices\nCart.total, prices.net\n",
    "broken.py": "def half(:\nhalf(net)\n",
}


@pytest.mark.parametrize(
    ("file", "line", "before", "expected"),
    [
        ("shop/cart.py", 10, "return ne", ["shop/prices.py:3"]),
        ("shop/cart.py", 10, "self.it", ["shop/cart.py:6"]),
        ("shop/cart.py", 10, "* RA", ["shop/cart.py:9"]),
        ("shop/cart.py", 10, "tariff.RA", ["shop/prices.py:1"]),
        ("shop/cart.py", 10, "+ tar", ["shop/prices.py:1"]),
        ("shop/cart.py", 10, "self.co", ["shop/cart.py:12"]),
        ("shop/cart.py", 13, "* RATE", ["shop/prices.py:1"]),
        ("shop/cart.py", 13, "return le", []),
        ("shop/cart.py", 6, "= it", ["shop/cart.py:5"]),
        ("shop/cart.py", 2, "from .pr", ["shop/prices.py:1"]),
        ("shop/cart.py", 3, "", []),
        ("shop/prices.py", 4, "item.to", ["shop/cart.py:8", "shop/prices.py:7"]),
        ("test_it.py", 3, "Ca", ["shop/cart.py:4"]),
        ("test_it.py", 3, "Cart.to", ["shop/cart.py:8"]),
        ("test_it.py", 3, "prices.ne", ["shop/prices.py:3"]),
        ("broken.py", 2, "ha", ["broken.py:1"]),
        ("broken.py", 2, "(ne", ["shop/prices.py:3"]),
    ],
)
def test_the_name_at_the_cursor_leads_to_its_definition(file, line, before, expected):
    column = FILES[file].split("\n")[line - 1].index(before) + len(before)
    found = definitions(FILES, [], file, line, column)
    assert [f"{place['file']}:{place['line']}" for place in found] == expected
