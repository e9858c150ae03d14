from decimal import Decimal

from harbour_dues import dues, read_tariff, shares

CARGOES = ["coal", "figs", "rope", "salt", "silk", "tar", "tea", "wool"]


def crowns(cents):
    return Decimal(cents).scaleb(-2)


def test_a_rate_is_what_the_tariff_says_to_the_last_digit(rng):
    for places in [2, 4, 8, 12]:
        # No binary fraction ends in one of these digits.
        digits = f"{rng.randrange(10 ** (places - 1)):0{places - 1}}{rng.choice('1379')}"
        cargo, rate = rng.choice(CARGOES), f"{rng.randint(0, 20)}.{digits}"
        assert read_tariff(f'{{"{cargo}": {rate}}}') == {cargo: Decimal(rate)}


def test_a_charge_goes_to_the_nearest_cent_and_half_a_cent_to_the_harbour(rng):
    for fraction, extra in [("0.5", 1), ("0.499999999999", 0), ("0.5", 1), ("0.6", 1)]:
        cargo, tonnes = rng.choice(CARGOES), rng.choice([2, 4, 5, 10])
        cents = 2 * rng.randint(100, 4999)
        rate = crowns(cents + Decimal(fraction)) / tonnes
        assert dues({cargo: tonnes}, {cargo: rate}) == crowns(cents + extra)


def test_shares_add_up_and_the_larger_ones_come_first(rng):
    for count in [3, rng.randint(4, 5), rng.randint(6, 8)]:
        cents, larger = rng.randint(10, 9999), rng.randrange(1, count)
        paid = [crowns(cents + 1)] * larger + [crowns(cents)] * (count - larger)
        assert shares(sum(paid), count) == paid
