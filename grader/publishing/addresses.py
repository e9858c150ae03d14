"""Names that change with a file's content, so that no cache can serve an older one for it."""

import hashlib
import json


def content_name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def addressed(name: str, data: bytes) -> str:
    """`lessons/a/bundle.json` becomes `lessons/a/bundle.0123456789ab.json`."""
    stem, _, extension = name.rpartition(".")
    return f"{stem}.{content_name(data)}.{extension}"


def add_json(files: dict[str, bytes], name: str, value: object) -> str:
    """Put `value` among the site's `files`. Returns its address from the site's root."""
    data = json.dumps(value).encode()
    address = addressed(name, data)
    files[address] = data
    return address
