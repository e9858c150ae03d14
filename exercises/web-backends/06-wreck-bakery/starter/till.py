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
        # BUG 1: every attempt has a key of its own
        # hint: -10 xp Print the requests that Till.order() sends when the first reply is lost.
        # hint: -20 xp The key is all that tells a retry from a second order, and each attempt
        # draws a new one.
        # hint: -30 xp Build the request once, above the loop, and send that same request each
        # time.
        for _ in range(ATTEMPTS):
            # BUG 1
            request = Request(self.customer, self.new_key(), body)
            try:
                response = self.send(request)
            except TimeoutError:
                continue
            if response.status < 500:
                return response
        raise NoAnswer
