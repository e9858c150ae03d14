"""Sells seats for the Circus Pomposo. Prices are in whole crowns."""

STANDARD_PRICE = 12
CUSHION_PRICE = 2


def read_order(form):
    """The number of seats, and whether they come with cushions.

    The form holds text, as in {"seats": "3", "cushions": "yes"}. The question about
    cushions is answered "yes" or "no". Left blank or missing, it counts as "no".
    """
    seats = int(form["seats"])
    cushions = form.get("cushions") == "yes"
    return seats, cushions


class Show:
    """One performance. Its seats cost the standard price unless another is given."""

    def __init__(self, capacity, price=None):
        self.capacity = capacity
        self.price = STANDARD_PRICE if price is None else price
        self.sold = 0

    def sell(self, form):
        """Book the seats and return the bill. An order that cannot be met books nothing."""
        seats, cushions = read_order(form)
        if not 1 <= seats <= self.capacity - self.sold:
            raise ValueError(f"cannot sell {seats} seats")
        self.sold += seats
        bill = seats * self.price
        if cushions:
            bill += seats * CUSHION_PRICE
        return bill

    def sign(self):
        """What the board above the ticket window says."""
        if self.sold == self.capacity:
            return "Sold out"
        return f"Seats left: {self.capacity - self.sold}"
