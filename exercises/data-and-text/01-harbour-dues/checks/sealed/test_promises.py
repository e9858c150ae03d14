from decimal import Decimal

from harbour_dues import dues, read_tariff, shares

CARGOES = ["coal", "figs", "rope", "salt", "silk", "tar", "tea", "wool"]


def crowns(cents):
    return Decimal(cents).scaleb(-2)


def test_a_rate_is_what_the_tariff_says_to_the_last_digit(rng):
    # No more digits than a float keeps: the lesson allows Decimal(str(rate)) for short rates.
    for places in [2, 4, 8, 12]:
        # No binary fraction ends in one of these digits.
        digits = f"{rng.randrange(10 ** (places - 1)):0{places - 1}}{rng.choice('1379')}"
        cargo, rate = rng.choice(CARGOES), f"{rng.randint(0, 20)}.{digits}"
        assert read_tariff(f'{{"{cargo}": {rate}}}') == {cargo: Decimal(rate)}


def test_a_charge_goes_to_the_nearest_cent_and_half_a_cent_to_the_harbour(rng):
    # Any nudge is too large for the smallest charge, or is lost in the largest.
    for most, fraction, extra in [
        (4999, "0.5", 1),
        (4999, "0.6", 1),
        (4999, "0.499999999999", 0),
        (4, "0.4" + "9" * 22, 0),
        (10**10, "0.5", 1),
    ]:
        cargo, tonnes = rng.choice(CARGOES), rng.choice([2, 4, 5, 10])
        cents = 2 * rng.randint(most // 4, most)
        rate = crowns(cents + Decimal(fraction)) / tonnes
        assert dues({cargo: tonnes}, {cargo: rate}) == crowns(cents + extra)


def test_shares_add_up_and_the_larger_ones_come_first(rng):
    many = rng.randint(30, 60)
    for count, larger, most in [
        (3, rng.randint(1, 2), 9999),
        (7, rng.randint(2, 6), 9999),
        (many, many - 1, 10**9),
        (many, many // 2, 0),
        (many, 0, 9999),
    ]:
        cents = rng.randint(most // 100, most)
        paid = [crowns(cents + 1)] * larger + [crowns(cents)] * (count - larger)
        assert shares(sum(paid), count) == paid


def test_a_hold_of_many_cargoes_is_rounded_once(rng):
    for count in [2, len(CARGOES)]:
        # Each cargo costs an even number of cents and a part of the half that they add up to.
        cents = {cargo: 2 * rng.randint(1, 999) for cargo in rng.sample(CARGOES, count)}
        tariff = {cargo: crowns(each + Decimal("0.5") / count) for cargo, each in cents.items()}
        assert dues(dict.fromkeys(tariff, 1), tariff) == crowns(sum(cents.values()) + 1)
