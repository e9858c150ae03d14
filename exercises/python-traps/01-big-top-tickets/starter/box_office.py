"""Sells seats for the Circus Pomposo. Prices are in whole crowns."""

STANDARD_PRICE = 12
CUSHION_PRICE = 2


def read_order(form):
    """The number of seats, and whether they come with cushions.

    The form holds text, as in {"seats": "3", "cushions": "yes"}. The question about
    cushions is answered "yes" or "no". Left blank or missing, it counts as "no".
    """
    seats = int(form["seats"])
    # BUG 1: any answer about cushions counts as yes
    # hint: -5 xp Print what read_order() makes of each possible answer about cushions.
    # hint: -10 xp bool() does not read English. It only asks whether a string has any
    # characters.
    # hint: -15 xp Compare the answer with "yes", using ==.
    cushions = bool(form.get("cushions"))
    return seats, cushions


class Show:
    """One performance. Its seats cost the standard price unless another is given."""

    def __init__(self, capacity, price=None):
        self.capacity = capacity
        # BUG 2: a price of zero is taken for no price
        # hint: -5 xp Make a Show whose seats are free, and look at its price.
        # hint: -10 xp "a or b" gives b whenever a is falsy, and None is not the only falsy
        # value.
        # hint: -15 xp Use STANDARD_PRICE only if price is None.
        self.price = price or STANDARD_PRICE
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
        # BUG 3: two numbers are compared by identity
        # hint: -5 xp Fill a large tent, then look at the condition in sign() and at the two
        # numbers in it.
        # hint: -10 xp "is" asks whether two things are one object. Equal numbers need not be:
        # Python just happens to reuse the small ones.
        # hint: -15 xp Compare sold and capacity with ==.
        if self.sold is self.capacity:
            return "Sold out"
        return f"Seats left: {self.capacity - self.sold}"
