"""Installs bugkata if need be, then runs it with the arguments given."""

import os
import shutil
import signal
import subprocess
import sys

from environment import PROGRAMS, prepare

prepare()
# Ctrl-C is for bugkata, which tidies up before it leaves.
signal.signal(signal.SIGINT, lambda *_: None)
status = subprocess.run([PROGRAMS / "bugkata", *sys.argv[1:]]).returncode
if not sys.argv[1:] and not shutil.which("bugkata"):
    activate = PROGRAMS / "activate" if os.name == "nt" else f'source "{PROGRAMS / "activate"}"'
    print(f"To have the bugkata command in this terminal, run: {activate}", file=sys.stderr)
sys.exit(status)
