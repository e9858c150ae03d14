import juice_stand
from juice_stand import ticket, total

PRICES = {"apple": 3, "lemon": 2, "mango": 5}


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_ticket_gives_any_number_and_name(rng):
    names = ["Ash", "Briar", "Clover", "Newt", "Old Mrs Tiggy-Thorn"]
    for digits, name in zip([2, 1, 3, 4, 7], rng.sample(names, 5), strict=True):
        number = rng.randrange(10 ** (digits - 1), 10**digits)
        assert ticket(number, name) == f"Ticket {number} for {name}"


def test_cups_cost_their_price_each(rng):
    if not hasattr(juice_stand, "cost"):
        return
    for juice, price in PRICES.items():
        cups = rng.randint(4, 99)
        assert juice_stand.cost(juice, cups) == price * cups


def test_a_total_counts_every_juice(rng):
    for kinds, most in [(2, 9), (1, 30), (2, 30), (3, 30), (3, 9000)]:
        order = {juice: rng.randint(most // 4, most) for juice in rng.sample(sorted(PRICES), kinds)}
        assert total(order) == sum(PRICES[juice] * cups for juice, cups in order.items())
