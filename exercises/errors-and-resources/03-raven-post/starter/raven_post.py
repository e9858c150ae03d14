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
        # BUG 3: a second attempt sends what the first left unread
        # hint: -5 xp Print scroll.tell() just before each flight.
        # hint: -10 xp Reading moves a stream's position, and a failed flight does not move it
        # back. Mind that the letter need not begin at position 0.
        # hint: -20 xp Note start = scroll.tell() before the loop, and call scroll.seek(start)
        # before each flight.
        for attempt in range(self.attempts):
            # BUG 3
            try:
                receipt = self.raven(address, scroll)
                break
            # BUG 2: a refusal is retried
            # hint: -5 xp Which except clause of send() runs when the raven raises Refused?
            # hint: -10 xp Python takes the first clause that matches, and a Refused is also a
            # DeliveryError.
            # hint: -20 xp Move the except Refused clause above except DeliveryError.
            except DeliveryError:
                self.lost += 1
                # BUG 1: the last failure is swallowed
                # hint: -5 xp Print attempt and self.attempts each time round the loop in send(),
                # with a raven that always fails.
                # hint: -10 xp range(n) stops at n - 1, so no attempt is taken for the last. The
                # loop runs out and send() returns None.
                # hint: -20 xp Raise when attempt == self.attempts - 1.
                if attempt == self.attempts:
                    raise
                # BUG 4: old failures lengthen new pauses
                # hint: -5 xp Look at the number given to pause_after() during a second letter.
                # hint: -10 xp self.lost counts every flight lost since the office opened. The
                # pause should depend on this letter alone.
                # hint: -20 xp Pass attempt + 1 to pause_after(), and leave self.lost as it is.
                self.wait(pause_after(self.lost))
            # BUG 2
            except Refused:
                raise
        return receipt
