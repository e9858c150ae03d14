import pytest
from tearoom import bill


def test_a_large_pot_costs_sixty_pennies_more():
    assert bill(["large tea"]) == ["large tea: 2.10", "total: 2.10"]


def test_a_large_cup_leaves_the_usual_price_alone():
    assert bill(["large cocoa", "cocoa"]) == ["large cocoa: 2.65", "cocoa: 2.05", "total: 4.70"]


def test_a_cream_tea_is_billed_item_by_item():
    assert bill(["cream tea"]) == ["tea: 1.50", "scone: 1.20", "jam: 0.35", "total: 3.05"]


def test_a_set_menu_keeps_its_place_in_the_order():
    rows = bill(["jam", "nightcap", "tea"])
    assert rows == ["jam: 0.35", "cocoa: 2.05", "scone: 1.20", "tea: 1.50", "total: 5.10"]


def test_a_tip_has_its_own_row_and_counts_in_the_total():
    assert bill(["scone"], tip=30) == ["scone: 1.20", "tip: 0.30", "total: 1.50"]


def test_a_scone_and_no_tip():
    assert bill(["scone"]) == ["scone: 1.20", "total: 1.20"]


def test_a_guest_who_only_shelters_from_the_rain_owes_nothing():
    assert bill([]) == ["total: 0.00"]


def test_what_is_not_on_the_menu_is_refused():
    with pytest.raises(KeyError):
        bill(["fly pie"])
