"""Verdicts on disk as they come, so that an interrupted run can go on where it stopped."""

import json
import threading
from pathlib import Path
from typing import BinaryIO, Self

from grader.core.checks.report import Json


class Journal:
    """Verdicts by the answer's fingerprint. It is safe to share between threads."""

    def __init__(self, file: BinaryIO, version: str) -> None:
        """Open it, dropping the verdicts that were given under another `version` of the checks."""
        self._file = file
        self._lock = threading.Lock()
        self._offsets: dict[bytes, int] = {}
        header = f"{version}\n".encode()
        file.seek(0)
        whole = 0
        if file.readline() == header:
            whole = file.tell()
            # A line without its ending was cut short by a kill.
            while (line := file.readline()).endswith(b"\n"):
                self._offsets[line.partition(b" ")[0]] = whole
                whole = file.tell()
        file.truncate(whole)
        file.seek(whole)
        file.write(b"" if whole else header)

    @classmethod
    def at(cls, path: Path, version: str) -> Self:
        return cls(path.open("a+b"), version)

    def close(self) -> None:
        self._file.close()

    def recall(self, key: str) -> Json | None:
        with self._lock:
            if key.encode() not in self._offsets:
                return None
            self._file.seek(self._offsets[key.encode()])
            line = self._file.readline()
        try:
            verdict: Json = json.loads(line.partition(b" ")[2])
        except ValueError:
            return None
        return verdict

    def remember(self, key: str, verdict: Json) -> None:
        line = f"{key} {json.dumps(verdict)}\n".encode()
        with self._lock:
            self._offsets[key.encode()] = self._file.seek(0, 2)
            self._file.write(line)
            self._file.flush()
