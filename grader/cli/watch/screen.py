"""The terminal in full-screen mode: single keys in, whole frames out."""

import contextlib
import os
import re
import shutil
import signal
import sys
from collections.abc import Iterator
from typing import Any, NoReturn, Self

if sys.platform == "win32":
    from grader.cli.watch.windows_console import read_typed
else:
    import select
    import termios
    import tty

# The alternate screen, with the cursor hidden and long lines cut off.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_NAMES = {
    **{f"\x1b{lead}A": "up" for lead in "[O"},
    **{f"\x1b{lead}B": "down" for lead in "[O"},
    "\x1b[5~": "page-up",
    "\x1b[6~": "page-down",
    " ": "page-down",
    "k": "up",
    "j": "down",
    "\r": "enter",
    "\n": "enter",
    "\x1b": "escape",
    "\x7f": "backspace",
    "\x08": "backspace",
    "\x04": "q",
}


class Screen:
    def __init__(self) -> None:
        self._settings: Any = None
        self._handlers: dict[int, Any] = {}
        self._keys: list[str] = []
        self._shown: list[str] = []
        self._size = shutil.get_terminal_size()

    def __enter__(self) -> Self:
        self._handlers = {signal.SIGTERM: signal.signal(signal.SIGTERM, _quit)}
        if sys.platform == "win32":
            os.system("")  # makes the classic console interpret escape sequences
        else:
            self._handlers[signal.SIGHUP] = signal.signal(signal.SIGHUP, _quit)
            self._handlers[signal.SIGTSTP] = signal.signal(signal.SIGTSTP, self._suspend)
            self._settings = termios.tcgetattr(sys.stdin)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
        self._shown = []
        self._write(_ENTER)
        return self

    def __exit__(self, *_exception: object) -> None:
        # The terminal itself may be gone.
        with contextlib.suppress(OSError):
            self._write(_LEAVE)
            if sys.platform != "win32":
                with contextlib.suppress(termios.error):
                    termios.tcsetattr(sys.stdin, termios.TCSADRAIN, self._settings)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    @contextlib.contextmanager
    def lent(self) -> Iterator[None]:
        """Give the ordinary terminal to another program for a while."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def _suspend(self, number: int, _frame: object) -> None:
        with self.lent():
            signal.raise_signal(number)

    @property
    def height(self) -> int:
        return self._size.lines

    def needs_drawing(self) -> bool:
        """Whether the screen is out of date: after a resize, or after the terminal was lent."""
        size = shutil.get_terminal_size()
        if size != self._size:
            self._size, self._shown = size, []
        return not self._shown

    def draw(self, lines: list[str]) -> None:
        changed = [
            f"\x1b[{row};1H\x1b[2K{line}"
            for row, line in enumerate(lines, 1)
            if self._shown[row - 1 : row] != [line]
        ]
        self._shown = lines
        self._write("".join(changed))

    def peek_key(self, timeout: float = 0) -> str | None:
        if not self._keys:
            self._keys = self._read(timeout)
        return _NAMES.get(self._keys[0], self._keys[0].lower()) if self._keys else None

    def take_key(self, timeout: float = 0, as_typed: bool = False) -> str | None:
        """With `as_typed`, a letter or a space is itself, and not a command."""
        name = self.peek_key(timeout)
        typed = self._keys.pop(0) if name else ""
        if as_typed and typed == "\x04":
            return "escape"
        return typed if as_typed and typed and typed.isprintable() else name

    def _read(self, timeout: float) -> list[str]:
        if sys.platform == "win32":
            typed = read_typed(timeout)
        else:
            if not select.select([sys.stdin], [], [], timeout)[0]:
                return []
            typed = os.read(sys.stdin.fileno(), 1024).decode(errors="replace") or "\x04"
        return _KEY.findall(typed)

    @staticmethod
    def _write(text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()


def _quit(_number: int, _frame: object) -> NoReturn:
    raise KeyboardInterrupt
