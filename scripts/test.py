"""Installs the development tools if need be, then runs the linters, `verify` and the tests.

With arguments, it runs only pytest, and passes them on. With --windows, it runs pytest on Python
for Windows, under Wine.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PROGRAMS, ROOT, prepare
from programs import SITE, npm, prepare_chromium, prepare_node, prepare_site_packages
from scratch import scratch_folder

LINTERS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["npm", "run", "lint"],
)
VERIFY = ["bugkata", "verify", "--strict", "--fakes"]
# The browser tests form groups, each of which shares a worker, built sites and a browser.
PYTEST = ["pytest", "-q", "-nauto", "--dist", "loadgroup", "-rfEs"]
WINDOWS_TESTS = ["tests/runner", "tests/learning", "tests/classroom", "tests/cli"]


def passes(command: list[str], variables: dict[str, str], is_aside: bool = False) -> bool:
    """A command that runs beside another shows its output in one piece, when it ends."""
    program, *arguments = command
    path, folder = (npm(), SITE) if program == "npm" else (PROGRAMS / program, ROOT)
    heading = f"$ {' '.join(command)}\n".encode()
    if not is_aside:
        show(heading)
    output, errors = (subprocess.PIPE, subprocess.STDOUT) if is_aside else (None, None)
    done = subprocess.run(
        [path, *arguments], cwd=folder, env=os.environ | variables, stdout=output, stderr=errors
    )
    if is_aside:
        show(heading + done.stdout)
    return not done.returncode


def show(text: bytes) -> None:
    sys.stdout.buffer.write(text)
    sys.stdout.buffer.flush()


given = [argument for argument in sys.argv[1:] if argument != "--windows"]
prepare("dev")
# The tests start bugkata hundreds of times, and each start would compile it anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if "--windows" in sys.argv:
    # Only now is Python known to be recent enough for it.
    from wine import prepare_wine, run_windows_python

    prepare_wine()
    # As testpaths, the folders also hold when only options are given, such as -k.
    folders = f"testpaths={' '.join(WINDOWS_TESTS)}"
    print("$ wine python -m", *PYTEST, *(given or WINDOWS_TESTS), flush=True)
    sys.exit(run_windows_python("-m", *PYTEST, "-o", folders, *given))

prepare_node()
prepare_site_packages()
prepare_chromium()
failed = []
with scratch_folder() as scratch:
    cache = os.path.join(scratch, "cache")
    own = {} if given else {"TMPDIR": scratch, "BUGKATA_CACHE": cache, "BUGKATA_VERIFIED": cache}
    if not given:
        # Each linter keeps only one core busy.
        with ThreadPoolExecutor(1) as beside:
            verified = beside.submit(passes, VERIFY, own, is_aside=True)
            failed += [linter[0] for linter in LINTERS if not passes(linter, own)]
        if not verified.result():
            failed.append(VERIFY[0])
    if not passes([*PYTEST, *given], own):
        failed.append(PYTEST[0])
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
