"""Remembers the Plankton Market's answers, so that its one clerk is asked less often."""

from collections import namedtuple

DEFAULT_LIFETIME = 60

Response = namedtuple("Response", "status body cache_control")
Entry = namedtuple("Entry", "response fetched_at")


def max_age(cache_control):
    """The max-age of a header such as "public, max-age=30", or None if it gives none."""
    for directive in cache_control.lower().split(","):
        name, _, value = directive.strip().partition("=")
        if name == "max-age" and value.isdecimal():
            return int(value)
    return None


def lifetime(response):
    """For how many seconds the response may be used."""
    seconds = max_age(response.cache_control)
    return DEFAULT_LIFETIME if seconds is None else seconds


def is_fresh(entry, now):
    age = now - entry.fetched_at
    return age.total_seconds() < lifetime(entry.response)


class PriceCache:
    """fetch(url) asks the market for a Response. clock() gives a datetime in UTC."""

    def __init__(self, fetch, clock, capacity):
        self.fetch = fetch
        self.clock = clock
        self.capacity = capacity
        self.entries = {}

    def get(self, url):
        """The remembered response while it is fresh, and otherwise a new one."""
        now = self.clock()
        entry = self.entries.pop(url, None)
        if entry and is_fresh(entry, now):
            response = entry.response
            self.remember(url, response, entry.fetched_at)
            return response
        response = self.fetch(url)
        if response.status == 200:
            self.remember(url, response, now)
        return response

    def remember(self, url, response, when):
        """Add an entry. When there are too many, the least recently used one goes."""
        self.entries[url] = Entry(response, when)
        if len(self.entries) > self.capacity:
            del self.entries[next(iter(self.entries))]
