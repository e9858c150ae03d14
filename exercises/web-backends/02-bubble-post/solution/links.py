"""Builds the links that the Bubble Post sends to its customers."""

from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit, urlunsplit


def endpoint(base, path):
    """The URL of a relative path, such as "depots", in the service that lives at base."""
    return urljoin(base.rstrip("/") + "/", path)


def parcel_url(base, code):
    """The tracking page of a parcel. Senders choose their own codes."""
    if code in ("", ".", ".."):
        raise ValueError(f"{code!r} cannot be a parcel code")
    return endpoint(base, f"parcels/{quote(code, safe='')}")


def search_url(base, filters):
    """The page of parcels that match the filters. A list stands for several values."""
    url = endpoint(base, "parcels")
    query = urlencode(filters, doseq=True)
    return f"{url}?{query}" if query else url


def with_parameter(url, name, value):
    """The same URL, except that the parameter name has this value and no other."""
    parts = urlsplit(url)
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    updated = [(key, old) for key, old in pairs if key != name]
    updated.append((name, value))
    return urlunsplit(parts._replace(query=urlencode(updated)))
