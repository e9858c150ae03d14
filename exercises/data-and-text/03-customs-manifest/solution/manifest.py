"""Reads the manifests that ships hand in, and writes the copies that go to the warehouse."""

import csv
import io
from typing import NamedTuple


class Crate(NamedTuple):
    mark: str
    contents: str
    kilos: int


def decode(data):
    """The text of a UTF-8 manifest, whichever program saved it. ValueError if it is not UTF-8."""
    return data.decode("utf-8-sig")


def read_manifest(data):
    """The crates in the bytes of a CSV file, with their text exactly as it was declared."""
    text = decode(data)
    rows = csv.DictReader(io.StringIO(text, newline=""))
    return [Crate(row["mark"], row["contents"], int(row["kilos"])) for row in rows]


def field(value):
    text = str(value)
    if any(character in text for character in ',"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text


def write_manifest(crates):
    """The bytes of a CSV file in plain UTF-8: the headings, then a row for each crate."""
    rows = [Crate._fields, *crates]
    lines = [",".join(field(value) for value in row) + "\r\n" for row in rows]
    return "".join(lines).encode()
