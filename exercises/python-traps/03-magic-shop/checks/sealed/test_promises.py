from magic_shop import Item, clear_out, fetch, pass_the_night

NAMES = ["bell", "cape", "coin", "dove", "hat", "newt", "orb", "rope", "toad", "wand"]


def test_everything_past_its_last_day_is_taken_off(rng):
    for count in [2, 3, 4]:
        today = rng.randint(10, 90)
        name, *others = rng.sample(NAMES, count + 1)
        good = Item(name, rng.randint(today, 99))
        spoiled = [Item(other, rng.randrange(today)) for other in others]
        shelf = rng.choice([[good, *spoiled], [*spoiled, good]])
        assert clear_out(shelf, today) == spoiled
        assert shelf == [good], "the shelf should hold just what is still good"


def test_positions_count_on_the_shelf_as_the_customer_saw_it(rng):
    for size, count in [(4, 2), (5, 3), (6, 4)]:
        seen = [Item(name, rng.randint(1, 99)) for name in rng.sample(NAMES, size)]
        positions = rng.sample(range(size), count)
        positions[:2] = sorted(positions[:2])
        basket = [seen[position] for position in positions]
        shelf = list(seen)
        assert fetch(shelf, positions) == basket
        left = [item for item in seen if item not in basket]
        assert shelf == left, "the shelf should hold just what was not asked for"


def test_only_what_was_there_at_dusk_gains_a_twin(rng):
    for count in [1, 2, 3]:
        name, *others = rng.sample(NAMES, count + 1)
        twins = [Item(other, rng.randint(1, 99), True) for other in others]
        dusk = list(twins)
        dusk.insert(rng.randint(0, count), Item(name, rng.randint(1, 99)))
        shelf = list(dusk)
        pass_the_night(shelf, 2 * count + rng.randint(2, 4))
        assert shelf == dusk + twins, "each item that multiplies should have gained one twin"
