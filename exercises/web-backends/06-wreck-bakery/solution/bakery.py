"""POST /orders at the Wreck Bakery. Prices are in cowries."""

from messages import Response

PRICES = {"sponge cake": 12, "sand tart": 3}
DELIVERY_FEES = {"crab": 1, "sailfish": 5}
DEFAULTS = {"quantity": 1, "delivery": "crab"}


def complete(body):
    """The order, with whatever the customer left out filled in."""
    return {**DEFAULTS, **body}


def is_valid(order):
    return (
        isinstance(order.get("item"), str)
        and order["item"] in PRICES
        and isinstance(order["delivery"], str)
        and order["delivery"] in DELIVERY_FEES
        and type(order["quantity"]) is int
        and order["quantity"] > 0
    )


class Bakery:
    """charge(customer, amount) tells whether the bank paid.

    It raises ConnectionRefusedError, having taken nothing, while the bank is shut.
    """

    def __init__(self, charge):
        self.charge = charge
        self.orders = []

    def take_order(self, request):
        order = complete(request.body)
        if not is_valid(order):
            return Response(400, {"error": "we cannot bake that"})
        total = PRICES[order["item"]] * order["quantity"] + DELIVERY_FEES[order["delivery"]]
        try:
            paid = self.charge(request.customer, total)
        except ConnectionRefusedError:
            return Response(503, {"error": "the bank is shut"})
        if not paid:
            return Response(402, {"error": "the bank declined"})
        self.orders.append(order)
        return Response(201, {"number": len(self.orders), "total": total})
