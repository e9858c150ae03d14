import pytest
from galley import KitchenError, day_sheet, order_csv, order_for, read_kitchen

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"]


def kitchen(spare, left, used, menu, more=""):
    """Each portion of roast leaves some of `spare`, and each of stew uses some."""
    return read_kitchen(
        f"""
        [recipe roast]
        1 each turnip
        leaves {left} g {spare}
        [recipe stew]
        {used} g {spare}
        [recipe feast]
        with 2 roast
        [prices]
        turnip: 1 each at 0.10
        {spare}: 1 g at 0.01
        {more}
        [menu]
    """
        + "\n".join(menu)
    )


def test_a_week_costs_what_it_did_in_release_1_0(rng):
    for spare in ["stock", "dripping", "peel", "rind"]:
        left, used, roasts = rng.randint(2, 40), rng.randint(300, 900), rng.randint(1, 6)
        early, late = sorted(rng.sample(range(5), 2))
        for first, second in [(early, late), (late, early)]:
            menu = {first: f"{roasts} roast", second: "1 stew"}
            week = kitchen(spare, left, used, [f"{DAYS[day]}: {menu[day]}" for day in sorted(menu)])
            assert order_for(week).total == 10 * roasts + used - left * roasts


def test_a_longer_menu_is_ordered_exactly(rng):
    for _ in range(8):
        left, used = rng.randint(20, 60), rng.randint(20, 60)
        dishes = ["1 feast", "1 stew", *rng.choices(["1 roast", "1 stew", "1 feast"], k=3)]
        roasts = dishes.count("1 roast") + 2 * dishes.count("1 feast")
        week = kitchen(
            "whey", left, used, [f"{day}: {dish}" for day, dish in zip(DAYS, dishes, strict=True)]
        )
        assert order_for(week).total == 10 * roasts + max(
            0, used * dishes.count("1 stew") - left * roasts
        )


def test_parts_of_an_egg_add_up_over_the_week():
    for serves, eggs_each, portions, pence in [(4, 1, [2, 2], 20), (10, 3, [7, 9, 4], 120)]:
        recipe = f"[recipe bun]\nserves {serves}\n{eggs_each} each egg\n"
        menu = "".join(f"{day}: {n} bun\n" for day, n in zip(DAYS, portions, strict=False))
        week = read_kitchen(f"{recipe}[prices]\negg: 1 each at 0.20\n[menu]\n{menu}")
        assert order_for(week).total == pence


def test_day_sheets_still_work(rng):
    left, used = rng.randint(2, 40), rng.randint(300, 900)
    week = kitchen("whey", left, used, ["Mon: 2 roast", "Tue: 1 stew", "Wed: 1 roast, 1 stew"])
    order_for(week)
    assert day_sheet(week, "Mon") == {"turnip": 2}
    assert day_sheet(week, "Tue") == {"whey": used}
    assert day_sheet(week, "Wed") == {"turnip": 1, "whey": used - left}
    assert day_sheet(week, "Sun") == {}


def test_what_came_in_later_releases_still_works(rng):
    used = 2 * rng.randint(100, 400)
    week = kitchen(
        "whey", 1, used, ["Mon: 1 stew"], "[waste]\nwhey: 50%\n[delivery]\n£4.50 below £40"
    )
    assert order_for(week).total == used * 3 // 2 + 450
    assert order_csv(order_for(week)) == f"item,packs\nwhey,{used * 3 // 2}"


def eggs(count, more=""):
    """The order for so many eggs, at 10 pence each."""
    text = f"[recipe boiled]\n1 each egg\n[menu]\nMon: {count} boiled\n"
    return order_for(read_kitchen(f"{text}[prices]\negg: 1 each at 0.10\n{more}"))


def test_a_bulk_price_begins_at_its_quantity():
    for count, pence in [(9, 90), (10, 80), (11, 88)]:
        assert eggs(count, "egg: 1 each at 0.10, 10 or more at 0.08").total == pence


def test_only_a_small_order_pays_for_delivery():
    delivery = "[delivery]\n4.50 below 2.00\n"
    assert eggs(19, delivery).total == 640
    assert eggs(20, delivery).total == 200
    nothing = eggs(3, delivery + "[larder]\n3 each egg")
    assert (nothing.lines, nothing.total) == ([], 0)


def test_every_unit_has_its_size():
    sizes = {"g": 1, "kg": 1000, "ml": 1, "l": 1000, "tsp": 5, "tbsp": 15, "each": 1, "dozen": 12}
    for unit, size in sizes.items():
        week = read_kitchen(f"[recipe stew]\n2 {unit} peas\n[menu]\nMon: 1 stew")
        assert day_sheet(week, "Mon") == {"peas": 2 * size}


def test_a_name_may_have_several_words():
    week = read_kitchen("[recipe leek soup]\n5 g sea salt\n[menu]\nMon: 2 leek soup")
    assert day_sheet(week, "Mon") == {"sea salt": 10}


def test_a_missing_price_and_an_unknown_section_are_reported():
    with pytest.raises(KitchenError, match="cress"):
        eggs(1, "[recipe boiled]\n5 g cress")
    with pytest.raises(KitchenError, match="line"):
        read_kitchen("[pantry]\n3 each egg")
