"""Installs the development tools if need be, then runs the linters, `verify` and the tests.

With arguments, it runs only pytest, and passes them on.
"""

import subprocess
import sys

from environment import PROGRAMS, ROOT, prepare

LINTERS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["bugkata", "verify", "--strict"],
)

prepare("dev")
failed = []
for program, *arguments in [*(() if sys.argv[1:] else LINTERS), ["pytest", "-q", "-nauto"]]:
    print("$", program, *arguments, *sys.argv[1:], flush=True)
    if subprocess.run([PROGRAMS / program, *arguments, *sys.argv[1:]], cwd=ROOT).returncode:
        failed.append(program)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
