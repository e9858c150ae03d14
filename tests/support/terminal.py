"""Drives bugkata through a real pseudo-terminal, and reads the screen as a person would."""

import contextlib
import os
import sys
import time

import pexpect
import pyte


class Terminal:
    def __init__(self, *arguments, rows=40, columns=100, **environment):
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "grader", *map(os.fspath, arguments)],
            dimensions=(rows, columns),
            env={**os.environ, "TERM": "xterm-256color", **environment},
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def read(self, patience=0.05):
        with contextlib.suppress(pexpect.TIMEOUT):
            data = self.child.read_nonblocking(1 << 16, patience)
            self.raw += data
            self._stream.feed(data)

    def wait_for(self, shown, gone=None):
        give_up = time.monotonic() + 60
        while shown not in self.text or (gone and gone in self.text):
            assert time.monotonic() < give_up, f"{shown!r} never appeared on:\n{self.text}"
            try:
                self.read()
            except pexpect.EOF:
                raise AssertionError(f"bugkata ended before {shown!r}:\n{self.text}") from None

    def press(self, keys, then=None):
        self.child.send(keys)
        if then:
            self.wait_for(then)

    def finish(self):
        """Wait for the end, and return the exit status."""
        self.child.expect(pexpect.EOF, timeout=60)
        self.raw += self.child.before
        self._stream.feed(self.child.before)
        return self.child.wait()
