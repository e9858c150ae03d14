from post import best_run, pack, postage


def test_each_sack_is_filled_as_far_as_the_limit_allows(rng):
    for count in [2, 4, rng.randint(21, 30)]:
        limit = rng.randint(5, 50) * 10
        # Each pair leaves too little room for the parcel that follows it.
        sacks = []
        for _ in range(count):
            first = rng.randint(limit // 2 + 1, limit - 10)
            sacks.append([first, rng.randint(1, min(limit - first, limit // 4))])
        sacks.append([limit - sum(sacks[-1]) + 1])
        parcels = [grams for sack in sacks for grams in sack]
        assert pack(parcels, limit) == sacks
    grams, size = rng.randint(100, 999), rng.randint(11, 15)
    assert pack([grams] * (3 * size + 1), grams * size) == [[grams] * size] * 3 + [[grams]]


def test_up_to_twenty_grams_cost_one_coin_or_two_by_express(rng):
    for grams in rng.sample(range(1, 21), 20):
        assert postage(grams, False) == 1
        assert postage(grams, True) == 2


def test_the_best_run_counts_wherever_it_comes(rng):
    for best in [2, 1, rng.randint(4, 7), rng.randint(31, 50)]:
        run = ["on time"] * best
        others = ["on time"] * rng.randrange(best) + ["late"] * rng.randint(1, 3)
        assert best_run(others + run) == best
        assert best_run(run + others[::-1]) == best
        assert best_run(run) == best
