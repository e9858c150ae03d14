"""Which addresses a page may load, and which it may link to."""

import re

from grader.markup.allowed import SCHEMES


def scheme_of(address: str) -> str:
    """Empty for a file of the lesson's or a place on its page."""
    # As a browser reads it, which skips blanks and takes a backslash for a slash.
    address = re.sub(r"[\x00-\x20]", "", address)
    if re.match(r"[/\\]{2}", address):
        return "https"
    found = re.match(r"([A-Za-z][A-Za-z0-9+.-]*):", address)
    return found[1].lower() if found else ""


def is_linkable(address: str) -> bool:
    return scheme_of(address) in ("", *SCHEMES)
