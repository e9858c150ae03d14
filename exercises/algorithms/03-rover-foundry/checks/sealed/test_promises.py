from itertools import pairwise

from foundry import contains, materials

PARTS = ["arm", "belt", "cab", "drill", "fan", "hatch", "hoist", "lamp", "pump", "valve", "vent"]
RAW = ["brass", "clay", "glass", "lead", "nickel", "resin", "tin", "zinc"]


def test_a_part_that_is_used_twice_is_no_circle(rng):
    for _ in range(5):
        top, left, right, shared = rng.sample(PARTS, 4)
        raw = rng.choice(RAW)
        plans = {
            top: {left: 1, right: rng.randint(1, 9)},
            left: {shared: rng.randint(1, 9)},
            right: {shared: rng.randint(1, 9)},
            shared: {raw: rng.randint(1, 9)},
        }
        assert list(materials(plans, top)) == [raw]
    # Every part of a long chain also needs the one shared part, which is itself made of a part.
    shared, inner, *chain = rng.sample(PARTS, len(PARTS))
    plans = {part: {shared: 1, below: 1} for part, below in pairwise([*chain, inner])}
    plans |= {shared: {inner: 2}, inner: {raw: 3}}
    assert list(materials(plans, chain[0])) == [raw]


def test_a_material_is_added_up_over_all_components(rng):
    for size in (3, 4, len(PARTS)):
        top, *components = rng.sample(PARTS, size)
        raw, count = rng.choice(RAW), rng.randint(1, 5)
        plans, amount = {top: {}}, 0
        for component in components:
            pieces, each = rng.randint(1, 9), rng.randint(1, 9)
            plans[top][component], plans[component] = pieces, {raw: each}
            amount += count * pieces * each
        assert materials(plans, top, count) == {raw: amount}
    chain, amounts = rng.sample(PARTS, len(PARTS)), {raw: rng.randint(1, 9) for raw in RAW[:3]}
    plans = {part: {**amounts, below: 1} for part, below in pairwise(chain)} | {chain[-1]: amounts}
    assert materials(plans, chain[0]) == {raw: each * len(chain) for raw, each in amounts.items()}


def test_a_shared_part_counts_for_every_use(rng):
    for _ in range(3):
        top, middle, shared = rng.sample(PARTS, 3)
        raw = rng.choice(RAW)
        middles, direct, inside, each = rng.choices(range(1, 10), k=4)
        plans = {
            top: {middle: middles, shared: direct},
            middle: {shared: inside},
            shared: {raw: each},
        }
        assert materials(plans, top) == {raw: (middles * inside + direct) * each}


def test_a_part_contains_what_is_in_any_of_its_components(rng):
    for _ in range(3):
        top, first, second, inner = rng.sample(PARTS, 4)
        common, *rare, absent = rng.sample(RAW, 5)
        plans = {
            top: {first: 1, second: 2, rare[0]: 1},
            first: {common: 3},
            second: {rare[1]: 1, inner: 2},
            inner: {rare[2]: 4},
        }
        for wanted in (*rare, inner, common, absent):
            is_inside = wanted != absent
            assert bool(contains(plans, top, wanted)) == is_inside
    # The wanted thing is at the foot of a long chain, and last among many at each step.
    chain, (wanted, *others) = rng.sample(PARTS, len(PARTS)), rng.sample(RAW, len(RAW))
    plans = {part: dict.fromkeys([*others, below], 1) for part, below in pairwise([*chain, wanted])}
    assert bool(contains(plans, chain[0], wanted)) is True
