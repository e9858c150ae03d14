"""Keeps any one customer from booking all the turtles."""

import math
from dataclasses import dataclass


def client_of(peer):
    """Who is calling, given a peer such as "192.0.2.7:50112" or "[2001:db8::7]:50112"."""
    # BUG 1: different IPv6 callers share a bucket
    # hint: -5 xp Print client_of() for the two neighbours in the failing check.
    # hint: -15 xp An IPv6 address has colons of its own. Only the last colon sets off the port.
    # hint: -25 xp Split once from the right: peer.rpartition(":").
    address, _, _ = peer.partition(":")
    return address


@dataclass
class Bucket:
    tokens: int
    counted_at: float


class Limiter:
    """A bucket for each client, which holds capacity tokens and gains one every interval."""

    def __init__(self, capacity, interval, clock):
        self.capacity = capacity
        self.interval = interval
        self.clock = clock
        self.buckets = {}

    def request(self, peer):
        """The status and headers with which to answer a request."""
        now = self.clock()
        bucket = self.buckets.setdefault(client_of(peer), Bucket(self.capacity, now))
        self.refill(bucket, now)
        if bucket.tokens > 0:
            bucket.tokens -= 1
            return 200, {}
        wait = bucket.counted_at + self.interval - now
        # BUG 2: Retry-After can send the client back too soon
        # hint: -5 xp In request(), compare wait with the header that is made from it.
        # hint: -15 xp round() goes down as well as up, and a client who comes back a fraction
        # of a second early finds no token.
        # hint: -25 xp Round up with math.ceil(wait).
        return 429, {"Retry-After": str(round(wait))}

    def refill(self, bucket, now):
        """Bring the bucket up to date."""
        earned = math.floor((now - bucket.counted_at) / self.interval)
        bucket.tokens = min(self.capacity, bucket.tokens + earned)
        # BUG 3: progress towards the next token is thrown away
        # hint: -5 xp Call every 4 seconds with an interval of 10, and print earned in refill().
        # hint: -15 xp Only whole tokens are credited, yet all the time that has passed is
        # marked as counted. The part that had not made a token yet is lost at every request.
        # hint: -25 xp Move counted_at on by earned * self.interval. Set it to now only when the
        # bucket is full, since a full bucket earns nothing.
        bucket.counted_at = now

    def sweep(self):
        """Save memory: forget every client for whom that would change no future answer."""
        now = self.clock()
        for client, bucket in list(self.buckets.items()):
            # BUG 4: the sweep hands out full buckets
            # hint: -5 xp What does a client have just before sweep(), and what at their next
            # request?
            # hint: -15 xp A forgotten client starts again with a full bucket. One interval
            # earns one token, so it may be far too soon to forget them.
            # hint: -25 xp Delete a bucket only once it would be full: after (self.capacity -
            # bucket.tokens) * self.interval.
            if now - bucket.counted_at >= self.interval:
                del self.buckets[client]
