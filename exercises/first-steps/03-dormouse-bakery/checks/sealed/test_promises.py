from bakery import bag, bill, bun_price, flour

WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
NAMES = ["Briar", "Clover", "Holly", "Newt", "Reed", "Rush", "Sorrel", "Thorn", "Willow"]


def test_every_loaf_and_the_spare_get_their_flour(rng):
    for low, high in [(5, 10), (12, 99), (100, 999), (2, 2), (10000, 99999)]:
        baked = rng.randint(low, high)
        assert flour(baked - 1) == baked * 500


def test_buns_have_the_weekday_price_from_monday_to_friday(rng):
    for day in rng.sample(WEEKDAYS, 5):
        free, rest = rng.randint(0, 9), rng.randint(1, 12)
        assert bun_price(day) == 2
        assert bill(free * 13 + rest, day) == (free * 12 + rest) * 2


def test_the_name_on_a_bag_has_no_spaces_at_either_end(rng):
    for words, before, after in [(1, 1, 2), (2, 3, 0), (1, 0, 3), (5, 25, 30)]:
        name, buns = " ".join(rng.sample(NAMES, words)), rng.randint(1, 99)
        typed = " " * before + name.lower() + " " * after
        assert bag(typed, buns) == f"{name} x{buns}"
