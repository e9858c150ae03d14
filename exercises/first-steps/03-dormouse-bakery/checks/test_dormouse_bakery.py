from bakery import bag, bill, bun_price, flour


def test_flour_for_ten_loaves_and_the_spare():
    assert flour(10) == 5500


def test_each_loaf_needs_500_grams_more():
    assert flour(3) - flour(2) == 500


def test_the_spare_is_baked_even_with_no_orders():
    assert flour(0) == 500


def test_a_bun_costs_two_on_weekdays():
    for day in ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]:
        assert bun_price(day) == 2


def test_a_bun_costs_three_at_the_weekend():
    assert bun_price("Saturday") == 3
    assert bun_price("Sunday") == 3


def test_the_bill_follows_the_day():
    assert bill(4, "Tuesday") == 8


def test_every_thirteenth_bun_is_free():
    assert bill(12, "Saturday") == 36
    assert bill(13, "Saturday") == 36
    assert bill(26, "Saturday") == 72


def test_a_label_is_neat_however_the_name_was_typed():
    assert bag("  pip ", 3) == "Pip x3"


def test_a_name_may_have_two_words():
    assert bag("old moss", 12) == "Old Moss x12"
