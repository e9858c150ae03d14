"""Builds the links that the Bubble Post sends to its customers."""

from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit, urlunsplit


def endpoint(base, path):
    """The URL of a relative path, such as "depots", in the service that lives at base."""
    # BUG 1: the last part of the base is dropped
    # hint: -5 xp Print what endpoint() returns for each of the bases in the checks.
    # hint: -10 xp urljoin() resolves a link as a browser does: whatever follows the last slash
    # of the base is taken for the current page, and replaced.
    # hint: -20 xp Make the base end in exactly one slash before joining: base.rstrip("/") +
    # "/".
    return urljoin(base, path)


def parcel_url(base, code):
    """The tracking page of a parcel. Senders choose their own codes."""
    if code in ("", ".", ".."):
        raise ValueError(f"{code!r} cannot be a parcel code")
    # BUG 2: a slash in a code splits the path
    # hint: -5 xp Which characters of a code come out of parcel_url() unchanged?
    # hint: -10 xp quote() is meant for whole paths, so by default it treats a slash as safe.
    # hint: -20 xp Use quote(code, safe="").
    return endpoint(base, f"parcels/{quote(code)}")


def search_url(base, filters):
    """The page of parcels that match the filters. A list stands for several values."""
    url = endpoint(base, "parcels")
    query = urlencode(filters, doseq=True)
    return f"{url}?{query}" if query else url


def with_parameter(url, name, value):
    """The same URL, except that the parameter name has this value and no other."""
    parts = urlsplit(url)
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    # BUG 3: a repeated parameter keeps only its last value
    # hint: -5 xp In with_parameter(), compare pairs with updated for a search of two depots.
    # hint: -10 xp A query may use a name several times. A dictionary holds each key once.
    # hint: -20 xp Stay with a list: keep the pairs whose key is not name, then add (name,
    # value).
    updated = dict(pairs)
    updated[name] = value
    return urlunsplit(parts._replace(query=urlencode(updated)))
