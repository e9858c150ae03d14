from gateway import Gateway
from messages import Request, Response
from till import Till

CUSTOMERS = ["Blenny", "Conger", "Goby", "Limpet", "Manta", "Sprat", "Tench", "Urchin"]
ITEMS = ["sponge cake", "sand tart"]


def some_key(rng):
    return f"key-{rng.randint(100, 9999)}"


def some_order(rng):
    return {"item": rng.choice(ITEMS), "quantity": rng.randint(5, 99), "delivery": "crab"}


def answering(outcomes, received):
    """Stands for the cable or the bakery: each request meets the next of the outcomes."""

    def answer(request):
        received.append(request)
        assert outcomes, "There was one request too many."
        outcome = outcomes.pop(0)
        if outcome is TimeoutError:
            raise TimeoutError
        return outcome

    return answer


def test_an_order_keeps_its_key_on_every_attempt_and_the_next_has_another(rng):
    outcomes, sent, used = [], [], []
    keys = (f"key-{number}" for number in range(rng.randint(100, 9000), 9999))
    till = Till(rng.choice(CUSTOMERS), answering(outcomes, sent), lambda: next(keys))
    body = some_order(rng)
    lost, failed = TimeoutError, Response(rng.randint(500, 599), {})
    for mishaps in ([lost], [lost, lost], [failed], [], [failed, lost], [lost, failed]):
        sent.clear()
        outcomes += [*mishaps, Response(201, {})]
        till.order(dict(body))
        key = sent[0].key
        expected = [key] * (len(mishaps) + 1)
        assert [request.key for request in sent] == expected, (
            f"Only attempt {len(expected)} succeeded. These are the keys that the till sent, "
            "and the gateway takes each new one for a new order."
        )
        is_new = key not in used
        assert is_new, f"Two calls are two orders, but both were sent with the key {key!r}."
        used.append(key)


def test_any_customers_may_choose_the_same_key(rng):
    key, body = some_key(rng), some_order(rng)
    bodies = [body, body, *(some_order(rng) for _ in range(5)), body]
    orders = list(zip(rng.sample(CUSTOMERS, 8), bodies, strict=True))
    gateway = Gateway(answering([Response(201, {"for": name}) for name, _ in orders], []))
    for name, order in orders * 2:
        assert gateway.handle(Request(name, key, dict(order))) == Response(201, {"for": name}), (
            f"{orders[0][0]} was the first to use this key. Each customer has their own receipt."
        )


def test_no_server_error_is_replayed(rng):
    for status, times in [(503, 1), (rng.choice([501, 502]), 2), (rng.randint(504, 599), 12)]:
        expected = Response(201, {"number": rng.randint(1, 999)})
        gateway = Gateway(answering([Response(status, {})] * times + [expected], []))
        name, key, body = rng.choice(CUSTOMERS), some_key(rng), some_order(rng)
        for _ in range(times):
            gateway.handle(Request(name, key, dict(body)))
        assert gateway.handle(Request(name, key, dict(body))) == expected, (
            f"The handler answered {status} every time so far, and would now take the order."
        )


def test_an_order_that_leaves_anything_out_can_be_sent_again(town, rng):
    extras = [{}, {"quantity": rng.randint(2, 99)}, {"delivery": rng.choice(["crab", "sailfish"])}]
    for name, extra in zip(rng.sample(CUSTOMERS, 3), extras, strict=True):
        key, body = f"{name.lower()}-{rng.randint(1, 999)}", {"item": rng.choice(ITEMS), **extra}
        expected = town.post(name, key, body)
        is_taken = expected.status == 201
        assert is_taken, f"This order is a good one, yet got status {expected.status}."
        assert town.post(name, key, body) == expected, "The very same request was sent twice."
