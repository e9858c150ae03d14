"""Sends letters over the mountains, where not every flight gets through."""

LONGEST_PAUSE = 10


class DeliveryError(Exception):
    """The letter was not delivered."""


class Refused(DeliveryError):
    """The addressee will not take the letter."""


def pause_after(failures):
    """Minutes to wait: 1 after the first failure, then doubling up to a limit."""
    return min(2 ** (failures - 1), LONGEST_PAUSE)


class PostOffice:
    """raven(address, scroll) makes one flight, and wait(minutes) lets time pass."""

    def __init__(self, raven, wait, attempts):
        self.raven = raven
        self.wait = wait
        self.attempts = attempts
        self.lost = 0

    def send(self, address, scroll):
        """Deliver a letter, and return the raven's receipt.

        The scroll is an open, seekable file. The letter runs from its present position to its end.
        """
        receipt = None
        start = scroll.tell()
        for attempt in range(self.attempts):
            scroll.seek(start)
            try:
                receipt = self.raven(address, scroll)
                break
            except Refused:
                raise
            except DeliveryError:
                self.lost += 1
                if attempt == self.attempts - 1:
                    raise
                self.wait(pause_after(attempt + 1))
        return receipt
