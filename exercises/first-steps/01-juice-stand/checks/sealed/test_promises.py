import juice_stand
from juice_stand import ticket, total

PRICES = {"apple": 3, "lemon": 2, "mango": 5}


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_ticket_gives_any_number_and_name(rng):
    for _ in range(10):
        number, name = rng.randint(13, 999), rng.choice(["Ash", "Briar", "Clover", "Newt"])
        assert ticket(number, name) == f"Ticket {number} for {name}"


def test_cups_cost_their_price_each(rng):
    if not hasattr(juice_stand, "cost"):
        return
    for juice, price in PRICES.items():
        cups = rng.randint(4, 99)
        assert juice_stand.cost(juice, cups) == price * cups


def test_a_total_counts_every_juice(rng):
    for _ in range(10):
        order = {juice: rng.randint(1, 30) for juice in rng.sample(sorted(PRICES), 2)}
        assert total(order) == sum(PRICES[juice] * cups for juice, cups in order.items())
