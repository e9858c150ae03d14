"""Reads the manifests that ships hand in, and writes the copies that go to the warehouse."""

import csv
from typing import NamedTuple


class Crate(NamedTuple):
    mark: str
    contents: str
    kilos: int


def decode(data):
    """The text of a UTF-8 manifest, whichever program saved it. ValueError if it is not UTF-8."""
    # BUG 1: a byte order mark becomes part of the first heading
    # hint: -5 xp The heading "mark" seems to be there. Print repr() of what decode() returns.
    # hint: -15 xp Some spreadsheets begin a UTF-8 file with three bytes, the byte order mark.
    # The "utf-8" codec keeps them, as an invisible character in front of the first heading.
    # hint: -25 xp Decode with "utf-8-sig", which drops the mark when there is one.
    return data.decode("utf-8")


def read_manifest(data):
    """The crates in the bytes of a CSV file, with their text exactly as it was declared."""
    text = decode(data)
    # BUG 2: the text is cut into lines before the CSV reader sees it
    # hint: -5 xp Print what read_manifest() hands to DictReader for contents of two lines.
    # hint: -15 xp splitlines() knows nothing of quotes. It removes the breaks inside a field
    # too, and also cuts at characters that do not end a CSV row.
    # hint: -25 xp Import io, and give the reader io.StringIO(text, newline="").
    rows = csv.DictReader(text.splitlines())
    return [Crate(row["mark"], row["contents"], int(row["kilos"])) for row in rows]


def field(value):
    text = str(value)
    if any(character in text for character in ',"\r\n'):
        # BUG 3: a quote inside a field ends the field
        # hint: -5 xp Print what write_manifest() makes of: 12" shells, live. Where would a
        # reader think that the field ends?
        # hint: -15 xp Inside a quoted field, a lone quote closes the quoting. CSV writes a
        # quote that belongs to the text as two.
        # hint: -25 xp Use text.replace('"', '""') before wrapping the text, or let csv.writer
        # write the rows.
        return '"' + text + '"'
    return text


def write_manifest(crates):
    """The bytes of a CSV file in plain UTF-8: the headings, then a row for each crate."""
    rows = [Crate._fields, *crates]
    lines = [",".join(field(value) for value in row) + "\r\n" for row in rows]
    return "".join(lines).encode()
