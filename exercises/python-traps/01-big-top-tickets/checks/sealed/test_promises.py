import box_office
from box_office import Show

# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_an_order_has_cushions_only_if_the_answer_is_yes(rng):
    if not hasattr(box_office, "read_order"):
        return
    for answer, cushions in [("no", False), ("yes", True), ("", False)]:
        seats = rng.randint(4, 999)
        form = {"seats": str(seats), "cushions": answer}
        assert box_office.read_order(form) == (seats, cushions)


def test_cushions_are_paid_for_only_if_the_answer_is_yes(rng):
    for seats in [rng.randint(4, 9), 1, rng.randint(1000, 9000)]:
        for answer, extra in [("no", 0), ("yes", 2), ("", 0)]:
            price = rng.randint(1, 99)
            show = Show(seats + rng.randint(0, 999), price)
            assert show.sell({"seats": str(seats), "cushions": answer}) == seats * (price + extra)


def test_seats_cost_the_price_that_was_given(rng):
    for price, most in [(0, 9), (rng.randint(1, 99), 9), (0, 9000), (rng.randint(100, 9999), 9000)]:
        seats = rng.randint(most // 2, most)
        show = Show(2 * seats + rng.randint(0, most), price)
        assert show.sell({"seats": str(seats)}) == seats * price
        assert show.sell({"seats": str(seats), "cushions": "yes"}) == seats * (price + 2)


def test_a_full_show_of_any_size_is_sold_out(rng):
    for least in [300, 1000, 10**6]:
        # Well above the numbers that any version of Python keeps a single copy of.
        first, second = rng.randint(2 * least, 9 * least), rng.randint(2 * least, 9 * least)
        show = Show(first + second)
        show.sell({"seats": str(first)})
        assert show.sign() == f"Seats left: {second}"
        show.sell({"seats": str(second)})
        assert show.sign() == "Sold out"
