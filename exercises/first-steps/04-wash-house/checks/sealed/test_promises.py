import laundry
from laundry import first_in_the_tub, sort_into_piles

ITEMS = ["apron", "bath mat", "mitten", "quilt", "scarf", "sock", "tea towel", "vest"]
OWNERS = ["Coot", "Hare", "Mole", "Newt", "Otter", "Stoat", "Toad", "Vole"]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_space_after_a_comma_is_no_part_of_an_item(rng):
    if not hasattr(laundry, "entries"):
        return
    for size in [2, 4, len(ITEMS)]:
        pairs = [(item, rng.randint(1, 60)) for item in rng.sample(ITEMS, size)]
        slip = ", ".join(f"{item} {count}" for item, count in pairs)
        assert list(laundry.entries(slip)) == pairs


def test_a_pile_is_named_without_the_space_after_a_comma(rng):
    for size in [2, 4, len(ITEMS)]:
        piles = {item: rng.randint(1, 60) for item in rng.sample(ITEMS, size)}
        slip = ", ".join(f"{item} {count}" for item, count in piles.items())
        assert sort_into_piles(slip) == piles


def test_a_pile_counts_every_entry_for_its_item(rng):
    for _ in range(4):
        item, other = rng.sample(ITEMS, 2)
        first, second, third = rng.sample(range(1, 60), 3)
        slip = f"{item} {first},{other} {second},{item} {third}"
        assert sort_into_piles(slip) == {item: first + third, other: second}
    piles, entries = {}, []
    for item in rng.sample(ITEMS, 3):
        counts = rng.choices(range(1, 999), k=12)
        piles[item] = sum(counts)
        entries += [f"{item} {count}" for count in counts]
    rng.shuffle(entries)
    assert sort_into_piles(",".join(entries)) == piles


def test_the_owner_of_the_heaviest_basket_is_first(rng):
    for scale in [10, 100, 1000, 10000, 10**9]:
        lightest, middle, heaviest = rng.sample(OWNERS, 3)
        tags = [
            f"{lightest}:{rng.randrange(scale // 2, scale)}",
            f"{middle}:{rng.randrange(scale, 2 * scale)}",
            f"{heaviest}:{rng.randrange(2 * scale, 4 * scale)}",
        ]
        rng.shuffle(tags)
        assert first_in_the_tub(tags) == heaviest
    grams = [*rng.sample(range(5, 999), 24), rng.randint(1000, 1999)]
    tags = [f"{rng.choice(OWNERS)} {number}:{weight}" for number, weight in enumerate(grams)]
    assert first_in_the_tub(tags) == tags[-1].split(":")[0]
