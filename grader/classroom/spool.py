"""Holds a whole class's records on disk, so that memory does not grow with them."""

import json
import tempfile
from collections.abc import Iterator
from typing import Any


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (its owner closes it)

    def close(self) -> None:
        self._file.close()

    def add(self, record: object) -> None:
        self._file.write(json.dumps(record).encode() + b"\n")

    def __iter__(self) -> Iterator[Any]:
        """In the order of adding, which must be over."""
        self._file.seek(0)
        return map(json.loads, self._file)
