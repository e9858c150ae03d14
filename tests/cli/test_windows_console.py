import struct
import subprocess
import sys

import pytest

from grader.cli.watch.windows_console import typed_text

SHIFT, ALT, PAGE_UP, PAGE_DOWN, UP, DOWN, MOUSE_EVENT = 0x10, 0x12, 0x21, 0x22, 0x26, 0x28, 2


def record(character="\0", key=0, down=True, repeats=1, event=1):
    """An INPUT_RECORD, as Windows lays it out."""
    return struct.pack("<HHiHHHHI", event, 0, down, repeats, key, 0, ord(character), 0)


def press(character="\0", key=0):
    return record(character, key) + record(character, key, down=False)


EVENTS = {
    "à, then H, which getwch gives for up": (press("à") + press("H"), "àH"),
    "arrows": (press(key=UP) + press(key=DOWN), "\x1b[A\x1b[B"),
    "pages": (press(key=PAGE_UP) + press(key=PAGE_DOWN), "\x1b[5~\x1b[6~"),
    "shift": (record(key=SHIFT) + press("Y") + record(key=SHIFT, down=False), "Y"),
    "held down": (record("j", repeats=3), "jjj"),
    "by its number": (record(key=ALT) + record("à", ALT, down=False), "à"),
    "the mouse": (record("q", event=MOUSE_EVENT), ""),
}


@pytest.mark.parametrize(("records", "text"), EVENTS.values(), ids=EVENTS)
def test_events_become_what_a_terminal_would_send(records, text):
    assert typed_text(records) == text


TYPIST = """
import ctypes, msvcrt, os, sys
from grader.cli.watch.screen import Screen
records = bytes.fromhex(sys.argv[1])
console = ctypes.c_void_p(msvcrt.get_osfhandle(os.open("CONIN$", os.O_RDWR)))
count = ctypes.byref(ctypes.c_ulong())
assert ctypes.windll.kernel32.WriteConsoleInputW(console, records, len(records) // 20, count)
print(ascii(list(iter(Screen().take_key, None))))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_no_key_is_swallowed_in_a_real_console():
    records = press("à") + press("h") + press(key=UP) + press("\r") + press("\x1b")
    printed = subprocess.check_output(
        [sys.executable, "-c", TYPIST, records.hex()], creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert printed.decode().strip() == ascii(["à", "h", "up", "enter", "escape"])
