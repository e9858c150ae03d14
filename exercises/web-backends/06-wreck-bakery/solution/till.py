"""The customer's side: places orders over a cable that sharks like to chew."""

from messages import Request

ATTEMPTS = 3


class NoAnswer(Exception):
    """The order may or may not have been taken."""


class Till:
    """send(request) gives a Response or raises TimeoutError.

    new_key() gives a key that this customer has never used.
    """

    def __init__(self, customer, send, new_key):
        self.customer = customer
        self.send = send
        self.new_key = new_key

    def order(self, body):
        """Place one order, trying again after a timeout or a server error."""
        request = Request(self.customer, self.new_key(), body)
        for _ in range(ATTEMPTS):
            try:
                response = self.send(request)
            except TimeoutError:
                continue
            if response.status < 500:
                return response
        raise NoAnswer
