import inspect

import tearoom
from tearoom import bill

MENU = {"tea": 150, "cocoa": 205, "scone": 120, "jam": 35}
PRINTED = {"tea": "1.50", "cocoa": "2.05", "scone": "1.20", "jam": "0.35"}
SET_MENUS = {"cream tea": ["tea", "scone", "jam"], "nightcap": ["cocoa", "scone"]}


def bill_of(items, prices):
    rows = [f"{item}: {prices[item] / 100:.2f}" for item in items]
    return [*rows, f"total: {sum(prices[item] for item in items) / 100:.2f}"]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_every_large_item_has_a_price(rng):
    if not hasattr(tearoom, "price"):
        return
    for name in rng.sample(list(MENU), 4):
        assert tearoom.price(f"large {name}") == MENU[name] + 60


def test_any_large_item_is_billed_at_sixty_pennies_more(rng):
    prices = MENU | {f"large {name}": pennies + 60 for name, pennies in MENU.items()}
    for name, others in zip(rng.sample(list(MENU), 4), [0, 1, 2, 25], strict=True):
        order = [f"large {name}", *rng.choices(list(prices), k=others)]
        rng.shuffle(order)
        assert bill(list(order)) == bill_of(order, prices)


def test_a_set_menu_is_replaced_by_what_it_includes(rng):
    if not hasattr(tearoom, "unpack"):
        return
    for name, includes in SET_MENUS.items():
        before, after = (rng.choices(list(MENU), k=rng.randint(1, 2)) for _ in range(2))
        assert tearoom.unpack([*before, name, *after]) == before + includes + after
    first, second = rng.choices(list(SET_MENUS), k=2)
    assert tearoom.unpack([first, second]) == SET_MENUS[first] + SET_MENUS[second]


def test_a_set_menu_is_billed_item_by_item_in_any_order(rng):
    for name, includes in SET_MENUS.items():
        before, after = (rng.choices(list(MENU), k=rng.randint(1, 2)) for _ in range(2))
        assert bill([*before, name, *after]) == bill_of(before + includes + after, MENU)
    first, second = rng.choices(list(SET_MENUS), k=2)
    assert bill([first, second]) == bill_of(SET_MENUS[first] + SET_MENUS[second], MENU)
    order = [*SET_MENUS, *MENU] * 6
    rng.shuffle(order)
    items = [item for wish in order for item in SET_MENUS.get(wish, [wish])]
    assert bill(order) == bill_of(items, MENU)


def test_any_tip_has_its_row_on_the_bill(rng):
    for low, high in [(10, 99), (1, 9), (100, 999), (10000, 99999)]:
        item, tip = rng.choice(list(MENU)), rng.randint(low, high)
        assert bill([item], tip) == [
            f"{item}: {PRINTED[item]}",
            f"tip: {tip / 100:.2f}",
            f"total: {(MENU[item] + tip) / 100:.2f}",
        ]


def test_row_is_always_handed_an_amount_as_its_pennies(rng, monkeypatch):
    if not hasattr(tearoom, "row"):
        return
    # A row() that puts muddled arguments right prints a correct bill, so only the call can tell.
    row, handed = tearoom.row, []
    signature = inspect.signature(row)

    def watched_row(*values, **named):
        handed.append(signature.bind(*values, **named).arguments.get("pennies"))
        return row(*values, **named)

    monkeypatch.setattr(tearoom, "row", watched_row)
    bill([rng.choice(list(MENU))], rng.randint(1, 500))
    for pennies in handed:
        if isinstance(pennies, str):
            raise AssertionError(f"row() was handed {pennies!r} as its pennies")
