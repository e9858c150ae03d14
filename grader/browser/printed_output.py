"""Standard output for the learner's code."""

import io
from collections.abc import Callable
from typing import Any, TextIO

from grader.core.checks import limits


class _Pipe(io.RawIOBase):
    def __init__(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        self._receive(bytes(data))
        return len(data)


class Printed:
    """Keeps the start and the end of what is printed."""

    def __init__(self, overflow: Callable[[], None], kept_bytes: int) -> None:
        self._overflow = overflow
        self._kept_bytes = kept_bytes
        self.clear()

    def clear(self) -> None:
        self._head = self._tail = b""
        self._size = 0

    def stream(self) -> TextIO:
        """A stream to print to. It outlasts `clear`, since a logging handler keeps its stream."""
        pipe: Any = _Pipe(self._receive)
        return io.TextIOWrapper(pipe, "utf-8", "backslashreplace", "\n", write_through=True)

    @property
    def kept(self) -> str:
        gap = "\n…\n".encode() if self._size > self._kept_bytes else b""
        return (self._head + gap + self._tail).decode(errors="replace")

    def _receive(self, data: bytes) -> None:
        half = self._kept_bytes // 2
        room = max(0, half - len(self._head))
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-half:]
        self._size += len(data)
        if self._size > limits.PRINTED_BYTES:
            self._overflow()
