from datetime import timedelta

from price_cache import Response, is_fresh, lifetime

DAY = 24 * 60 * 60
GOODS = ["copepods", "fish-eggs", "larvae", "sea-snow", "shrimp", "spirulina"]


def test_a_lifetime_is_the_max_age_whatever_that_is(rng):
    for pattern in ("max-age={}", "public, max-age={}", "Max-Age={}, public"):
        for seconds in (0, rng.randint(1, 9999)):
            assert lifetime(Response(200, rng.randint(10, 999), pattern.format(seconds))) == seconds


def test_an_entry_is_fresh_only_while_its_age_is_less_than_its_lifetime(cache, market, rng):
    for url in rng.sample(GOODS, 2):
        days, seconds = rng.randint(0, 3), rng.randint(100, 9999)
        market.cache_control = f"max-age={days * DAY + seconds}"
        cache.get(f"/{url}")
        entry = cache.entries[f"/{url}"]
        too_old = timedelta(days + rng.randint(1, 9), rng.randint(1, 99))
        for age, expected in [(too_old, False), (timedelta(days, rng.randint(1, 99)), True)]:
            assert is_fresh(entry, market.now + age) == expected, (
                f"The entry is {age.total_seconds():.0f} seconds old, with {market.cache_control}."
            )


def test_a_price_in_steady_demand_expires_on_time(cache, market, rng):
    for url in rng.sample(GOODS, 2):
        gap, uses, price = rng.randint(5, 200), rng.randint(2, 4), rng.randint(10, 900)
        market.cache_control = f"max-age={gap * uses - rng.randrange(gap)}"
        quoted = []
        for turn in range(uses + 1):
            market.price = price + turn
            quoted.append(cache.get(f"/{url}").body)
            market.wait(seconds=gap)
        expected = [price] * uses + [price + uses]
        assert quoted == expected, (
            f"It was asked for every {gap} seconds, with {market.cache_control}. "
            f"The market's price began at {price}, and rose by 1 each time. These were quoted."
        )
