"""Reads keys from a Windows console, as the text that a terminal would send for them.

`msvcrt.getwch` will not do: it gives "\\xe0" both for `à` and as the first half of an arrow key.
"""

import ctypes
import functools
import os
import struct
import sys

# An INPUT_RECORD that holds a key: event type, is down, repeats, virtual key, UTF-16 unit.
_RECORD = struct.Struct("<H2xiHH2xH4x")
_KEY_EVENT = 1
_ALT = 0x12
_SEQUENCES = {0x21: "\x1b[5~", 0x22: "\x1b[6~", 0x26: "\x1b[A", 0x28: "\x1b[B"}
_MOST_RECORDS = 256


def typed_text(records: bytes) -> str:
    """What was typed, among events that also tell of the mouse, the focus and released keys."""
    text = ""
    for event, is_down, repeats, key, unit in _RECORD.iter_unpack(records):
        # A character typed by its number, as with Alt 133, comes when Alt is released.
        if event == _KEY_EVENT and (is_down or key == _ALT):
            text += (chr(unit) if unit else _SEQUENCES.get(key, "")) * repeats
    return text


if sys.platform == "win32":
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)

    @functools.cache
    def _console() -> ctypes.c_void_p:
        # Not stdin, which passes for a terminal even when it is NUL.
        return ctypes.c_void_p(msvcrt.get_osfhandle(os.open("CONIN$", os.O_RDWR)))

    def read_typed(timeout: float) -> str:
        """Wait for the console's next events. If it is gone, the answer is Ctrl-D."""
        records, count = ctypes.create_string_buffer(_RECORD.size * _MOST_RECORDS), ctypes.c_ulong()
        arguments = (_console(), records, _MOST_RECORDS, ctypes.byref(count))
        _kernel.WaitForSingleObject(_console(), round(timeout * 1000))
        # Reading would block if nothing has come.
        if not _kernel.PeekConsoleInputW(*arguments):
            return "\x04"
        if count.value and not _kernel.ReadConsoleInputW(*arguments):
            return "\x04"
        return typed_text(records.raw[: _RECORD.size * count.value])
