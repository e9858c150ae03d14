from collections import Counter

import pytest
from seedshop import packing
from seedshop.basket import Line
from seedshop.catalogue import Catalogue, Product
from seedshop.shop import Shop

WALK = ["A1", "A4", "A12", "B11", "B3", "C2", "C10", "D8", "D5"]


def some_lines(rng, bins):
    codes = rng.sample(range(100, 999), len(bins))
    return [
        Line(Product(f"K{code}", bin, rng.randint(90, 400)), rng.randint(1, 9))
        for code, bin in zip(codes, bins, strict=True)
    ]


def sharing(rng):
    first, second = rng.sample(WALK, 2)
    for bins in [[first] * 2, [first, second, first], [second] * 4, rng.choices(WALK, k=14)]:
        yield some_lines(rng, bins)
    twin = some_lines(rng, [first])[0]
    yield [twin, Line(Product("R1", first, twin.product.pence), twin.packets)]


def taken(slip):
    """A bin may be on a slip once or several times."""
    packets = Counter()
    for bin, count in slip:
        packets[bin] += count
    return dict(packets)


def ordered(lines):
    return taken((line.product.bin, line.packets) for line in lines)


def buy(lines):
    bills = []
    catalogue = Catalogue([line.product for line in lines])
    shop = Shop(catalogue, lambda customer, pence: not bills.append(pence), lambda customer: None)
    shop.receive("o1", "Ash", ",".join(f"{line.product.code}*{line.packets}" for line in lines))
    shop.pay("o1")
    return shop.pack("o1"), bills


def test_every_packet_that_was_ordered_is_packed(rng):
    for lines in sharing(rng):
        slip, _ = buy(lines)
        assert taken(slip) == ordered(lines)


def test_the_walk_takes_every_packet_of_its_lines(rng):
    if not hasattr(packing, "walk"):
        return
    for lines in sharing(rng):
        assert taken(packing.walk(lines)) == ordered(lines)


def test_each_product_is_charged_at_its_own_price(rng):
    for lines in sharing(rng):
        goods = sum(line.product.pence * line.packets for line in lines)
        postage = 120 if sum(line.packets for line in lines) <= 6 else 290
        _, bills = buy(lines)
        assert bills == [goods + postage * (goods < 2500)]


def test_the_packer_never_turns_back(rng):
    for _ in range(4):
        slip, _ = buy(some_lines(rng, rng.choices(WALK, k=8)))
        bins = [bin for bin, _ in slip]
        assert bins == sorted(bins, key=WALK.index)


def paid_shop(faults):
    """A shop with one paid order, and the names that its printer is asked for."""
    asked = []

    def printer(customer):
        asked.append(customer)
        if len(asked) <= len(faults):
            raise faults[len(asked) - 1]

    shop = Shop(Catalogue([Product("K1", "A1", 100)]), lambda customer, pence: True, printer)
    shop.receive("o1", "Ash", "K1")
    shop.pay("o1")
    return shop, asked


def test_a_label_is_tried_three_times_before_the_log_asks_for_one_by_hand(caplog):
    for timeouts, tries, by_hand in [(0, 1, False), (2, 3, False), (3, 3, True)]:
        shop, asked = paid_shop([TimeoutError] * timeouts)
        caplog.clear()
        shop.pack("o1")
        assert asked == ["Ash"] * tries
        assert ("no label" in caplog.text) == by_hand


def test_only_a_timeout_of_the_printer_is_forgiven():
    shop, _ = paid_shop([RuntimeError("out of labels")])
    with pytest.raises(RuntimeError):
        shop.pack("o1")


def test_an_order_is_packed_once():
    shop, _ = paid_shop([])
    shop.pack("o1")
    with pytest.raises(ValueError):
        shop.pack("o1")
