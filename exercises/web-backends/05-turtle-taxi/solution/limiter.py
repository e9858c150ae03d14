"""Keeps any one customer from booking all the turtles."""

import math
from dataclasses import dataclass


def client_of(peer):
    """Who is calling, given a peer such as "192.0.2.7:50112" or "[2001:db8::7]:50112"."""
    address, _, _ = peer.rpartition(":")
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
        return 429, {"Retry-After": str(math.ceil(wait))}

    def refill(self, bucket, now):
        """Bring the bucket up to date."""
        earned = math.floor((now - bucket.counted_at) / self.interval)
        bucket.tokens = min(self.capacity, bucket.tokens + earned)
        if bucket.tokens == self.capacity:
            bucket.counted_at = now
        else:
            bucket.counted_at += earned * self.interval

    def sweep(self):
        """Save memory: forget every client for whom that would change no future answer."""
        now = self.clock()
        for client, bucket in list(self.buckets.items()):
            if now - bucket.counted_at >= (self.capacity - bucket.tokens) * self.interval:
                del self.buckets[client]
