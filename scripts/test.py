"""Installs the development tools if need be, then runs the linters, `verify` and the tests.

With arguments, it runs only pytest, and passes them on.
"""

import subprocess
import sys

from environment import PROGRAMS, ROOT, prepare
from programs import SITE, npm, prepare_chromium, prepare_node, prepare_site_packages

LINTERS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["npm", "run", "lint"],
    ["bugkata", "verify", "--strict"],
)
# The browser tests form one group, so that they share a worker, a built site and a browser.
PYTEST = ["pytest", "-q", "-nauto", "--dist", "loadgroup", "-rfEs", *sys.argv[1:]]

prepare("dev")
prepare_node()
prepare_site_packages()
prepare_chromium()
failed = []
for program, *arguments in [*(() if sys.argv[1:] else LINTERS), PYTEST]:
    print("$", program, *arguments, flush=True)
    path, folder = (npm(), SITE) if program == "npm" else (PROGRAMS / program, ROOT)
    if subprocess.run([path, *arguments], cwd=folder).returncode:
        failed.append(program)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
