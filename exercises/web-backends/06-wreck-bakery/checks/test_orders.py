import pytest
from messages import Response
from till import NoAnswer, Till

CAKE = {"item": "sponge cake", "quantity": 1, "delivery": "crab"}
TARTS = {"item": "sand tart", "quantity": 4, "delivery": "sailfish"}


def test_a_lost_reply_costs_the_customer_nothing(town):
    town.cable = ["reply lost", "request lost"]
    assert town.till("Dugong").order(CAKE) == (201, {"number": 1, "total": 13})
    assert town.charges == [("Dugong", 13)]


@pytest.mark.parametrize(("body", "total"), [(CAKE, 13), (TARTS, 17)], ids=["cake", "tarts"])
def test_each_customer_gets_their_own_order(town, body, total):
    town.post("Dugong", "order-1", CAKE)
    assert town.post("Wrasse", "order-1", body) == (201, {"number": 2, "total": total})
    assert town.post("Dugong", "order-1", CAKE) == (201, {"number": 1, "total": 13})
    assert town.charges == [("Dugong", 13), ("Wrasse", total)]


def test_an_order_goes_through_once_the_bank_reopens(town):
    town.bank = "shut"
    assert town.post("Dugong", "order-1", CAKE).status == 503
    town.bank = "open"
    assert town.post("Dugong", "order-1", CAKE).status == 201
    assert town.charges == [("Dugong", 13)]


def test_a_brief_order_can_be_sent_again(town):
    first = town.post("Dugong", "order-1", {"item": "sponge cake"})
    assert town.post("Dugong", "order-1", {"item": "sponge cake"}) == first
    assert town.charges == [("Dugong", 13)]
    assert town.bakery.orders == [CAKE]


def test_a_customer_may_want_the_same_again(town):
    till = town.till("Dugong")
    assert [till.order(CAKE).body["number"] for _ in range(2)] == [1, 2]


def test_the_order_of_the_fields_does_not_matter(town):
    first = town.post("Dugong", "order-1", CAKE)
    assert town.post("Dugong", "order-1", dict(reversed(CAKE.items()))) == first


@pytest.mark.parametrize("body", [TARTS, {**CAKE, "quantity": 2}], ids=["tarts", "two cakes"])
def test_a_key_cannot_be_used_for_a_different_order(town, body):
    town.post("Dugong", "order-1", CAKE)
    assert town.post("Dugong", "order-1", body).status == 422
    assert town.bakery.orders == [CAKE]


def test_a_declined_order_stays_declined(town):
    town.bank = "declining"
    assert town.post("Dugong", "order-1", CAKE).status == 402
    town.bank = "open"
    assert town.post("Dugong", "order-1", CAKE).status == 402
    assert town.bakery.orders == []


def test_the_till_gives_up_after_three_attempts(town):
    town.bank = "shut"
    with pytest.raises(NoAnswer):
        town.till("Dugong").order(CAKE)
    assert town.sent == 3


def test_the_till_retries_a_server_error_but_not_a_refusal():
    replies = iter([Response(500, {}), Response(402, {}), Response(201, {})])
    till = Till("Dugong", lambda request: next(replies), lambda: "order-1")
    assert till.order(CAKE).status == 402


def test_the_gateway_records_no_server_error(town):
    replies = iter([Response(500, {}), Response(201, {})])
    town.gateway.handler = lambda request: next(replies)
    assert [town.post("Dugong", "order-1", CAKE).status for _ in range(2)] == [500, 201]


def test_the_till_does_not_retry_an_unexpected_error():
    def send(request):
        raise ValueError("the body is not JSON")

    with pytest.raises(ValueError):
        Till("Dugong", send, lambda: "order-1").order(CAKE)


def test_a_payment_in_doubt_is_not_taken_for_a_shut_bank(town):
    def charge(customer, amount):
        raise RuntimeError("the bank may or may not have paid")

    town.bakery.charge = charge
    with pytest.raises(RuntimeError):
        town.post("Dugong", "order-1", CAKE)


@pytest.mark.parametrize(("key", "body"), [("", CAKE), ("order-1", {})], ids=["key", "item"])
def test_a_request_needs_a_key_and_an_item(town, key, body):
    assert town.post("Dugong", key, body).status == 400
    assert town.charges == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("item", "toast"),
        ("item", []),
        ("delivery", "gull"),
        ("delivery", []),
        ("quantity", 0),
        ("quantity", "2"),
    ],
)
def test_an_impossible_order_is_refused(town, field, value):
    assert town.post("Dugong", "order-1", {**CAKE, field: value}).status == 400
    assert town.charges == []
