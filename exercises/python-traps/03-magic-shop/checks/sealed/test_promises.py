from magic_shop import Item, clear_out, fetch, pass_the_night

NAMES = ["bell", "cape", "coin", "dove", "hat", "newt", "orb", "rope", "toad", "wand"]


def test_everything_past_its_last_day_is_taken_off(rng):
    # Each shelf is a row of good items (+) and spoiled ones (-).
    mixed = "".join(rng.choices("+-", k=rng.randint(10, 20)))
    for row in [
        rng.choice(["+--", "--+"]),
        "----",
        f"{mixed}+--",
        "-" * rng.randint(130, 150) + "+",
    ]:
        today = rng.randint(10, 90)
        days = {"+": range(today, 100), "-": range(today)}
        shelf = [Item(rng.choice(NAMES), rng.choice(days[sign])) for sign in row]
        spoiled = [item for item in shelf if item.last_day < today]
        expected = [item for item in shelf if item.last_day >= today]
        assert clear_out(shelf, today) == spoiled
        assert shelf == expected, "the shelf should hold just what is still good"


def test_positions_count_on_the_shelf_as_the_customer_saw_it(rng):
    a, b, c, d = kinds = [Item(name, rng.randint(1, 99)) for name in rng.sample(NAMES, 4)]
    size = rng.randint(110, 130)
    for seen, positions in [
        ([a, b, c, d], sorted(rng.sample(range(4), 2))),
        ([a, b, a, c], [2, 3]),
        ([a, b, c, a, b, d, a], [4, 6, 2]),
        (rng.choices(kinds, k=size), [*rng.sample(range(size - 1), 40), size - 1]),
    ]:
        basket = [seen[position] for position in positions]
        expected = [item for position, item in enumerate(seen) if position not in positions]
        shelf = list(seen)
        assert fetch(shelf, positions) == basket
        assert shelf == expected, "the shelf should hold just what was not asked for"


def test_only_what_was_there_at_dusk_gains_a_twin(rng):
    # The last shelf fills up before everything on it has had its turn.
    for count, free in [(1, 3), (3, 9), (rng.randint(12, 20), 50), (rng.randint(110, 130), 105)]:
        twins = [Item(rng.choice(NAMES), rng.randint(1, 99), True) for _ in range(count)]
        shelf = list(twins)
        for _ in range(1 + count // 4):
            shelf.insert(rng.randint(0, count), Item(rng.choice(NAMES), rng.randint(1, 99)))
        expected = shelf + twins[:free]
        pass_the_night(shelf, len(shelf) + free)
        assert shelf == expected, "each item that multiplies gains one twin, while there is room"
