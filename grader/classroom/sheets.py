"""A CSV file in which single cells can be changed while every other byte stays.

The csv module would rewrite the quoting and the line endings.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from grader.core.text.charsets import unmarked_utf16

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_HEADER_WITHIN = 10


@dataclass
class Row:
    raw: list[str]
    """Its cells as written, with their quotes."""
    ending: str

    def __getitem__(self, column: int) -> str:
        return self.in_full(column).strip()

    def in_full(self, column: int) -> str:
        """A cell's text, with the spaces around it."""
        raw = self.raw[column] if 0 <= column < len(self.raw) else ""
        text = raw.strip()
        if len(text) > 1 and text[0] == text[-1] == '"':
            return text[1:-1].replace('""', '"')
        return raw

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.raw))]

    @property
    def titles(self) -> list[str]:
        return list(map(folded, self.cells))


class Sheet:
    def __init__(self, data: bytes, separator: str) -> None:
        self.separator = separator
        self._mark, self._encoding = _encoding_of(data)
        text = data.removeprefix(self._mark).decode(self._encoding, "surrogateescape")
        rest = rf"[^{separator}\r\n]*"
        cell = re.compile(rf'( *"(?:[^"]|"")*+"{rest}|{rest})([{separator}]|\r\n|\r|\n|\Z)')
        self.rows: list[Row] = []
        cells: list[str] = []
        for found in cell.finditer(text):
            cells.append(found[1])
            if found[2] != separator:
                self.rows.append(Row(cells, found[2]))
                cells = []
                if not found[2]:
                    break

    def put(self, row: Row, column: int, text: str) -> None:
        row.raw += [""] * (column + 1 - len(row.raw))
        needs_quotes = any(sign in text for sign in f'{self.separator}"\r\n')
        is_quoted = needs_quotes or row.raw[column].lstrip().startswith('"')
        row.raw[column] = '"' + text.replace('"', '""') + '"' if is_quoted else text

    def can_hold(self, text: str) -> bool:
        return text.encode(self._encoding, "ignore").decode(self._encoding) == text

    def top_rows(self) -> list[Row]:
        """Those that may be the header: a spreadsheet's user may have put a title above it."""
        return [row for row in self.rows[: _HEADER_WITHIN * 2] if any(row.cells)][:_HEADER_WITHIN]

    def below(self, header: Row) -> list[Row]:
        """The rows that hold something, other than the header again."""
        start = next(n for n, row in enumerate(self.rows) if row is header)
        rows = self.rows[start + 1 :]
        return [row for row in rows if row.raw != header.raw and any(row.cells)]

    def extract(self, rows: list[Row], columns: list[int]) -> bytes:
        """A file of these rows and columns alone, written as this one is."""
        cells = [[row.raw[n] if n < len(row.raw) else "" for n in columns] for row in rows]
        return self._written([Row(each, rows[0].ending) for each in cells])

    def to_bytes(self) -> bytes:
        return self._written(self.rows)

    def _written(self, rows: list[Row]) -> bytes:
        text = "".join(self.separator.join(row.raw) + row.ending for row in rows)
        return self._mark + text.encode(self._encoding, "surrogateescape")


def sheets_in(data: bytes) -> Iterator[Sheet]:
    """The file as it reads with each separator in turn."""
    for separator in ",;\t|":
        try:
            sheet = Sheet(data, separator)
        except UnicodeError:
            return
        yield sheet


def folded(title: str) -> str:
    """A column's title, without what typing or a spreadsheet may change in it."""
    return " ".join(unicodedata.normalize("NFKC", title).replace("’", "'").split()).casefold()


def _encoding_of(data: bytes) -> tuple[bytes, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    if encoding := unmarked_utf16(data):
        return b"", encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return b"", "cp1252"
    return b"", "utf-8"
