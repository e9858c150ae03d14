"""Sets up Python for Windows under Wine, in .venv/wine, and runs it."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

from environment import PYTHON, ROOT, VENV, run_or_exit
from programs import announce, apt_get

PREFIX = VENV / "wine/prefix"
WINDOWS_PYTHON = VENV / "wine/python"
SITE_PACKAGES = WINDOWS_PYTHON / "Lib/site-packages"
VERSION = "3.12"
# pip judges markers by this system, so it would miss that pytest needs colorama on that one.
TEST_PACKAGES = ("colorama", "hypothesis", "pytest-xdist")
RETRY = "Check your network connection, then run this again."

CPU_TIMES = """
# Wine 8 gives the caller's own CPU time for any process, but is right about threads.
def _cpu_times_of_threads(self, _of_process=Process.cpu_times):
    threads = self.threads()
    user, system = sum(t.user_time for t in threads), sum(t.system_time for t in threads)
    return _of_process(self)._replace(user=user, system=system)
Process.cpu_times = _cpu_times_of_threads
"""
# Wine 8 aborts on this call, and shutil.copy2 can do without it.
NO_COPY_FILE = "import _winapi; vars(_winapi).pop('CopyFile2', None)"


def prepare_wine() -> None:
    """Afterwards, `run_windows_python` works. It needs bugkata to be installed in .venv."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        sys.exit("--windows needs Linux on x86-64. On Windows itself, leave the option out.")
    if not (_has_wine() or (apt_get("wine", "wine64") and _has_wine())):
        sys.exit(
            "--windows needs Wine. Install it with your system's package manager (on Debian or "
            "Ubuntu: sudo apt-get install wine wine64), then run this again."
        )
    os.environ.update(
        WINEPREFIX=str(PREFIX),
        WINEPATH=f"Z:{WINDOWS_PYTHON};Z:{WINDOWS_PYTHON / 'Library/bin'}".replace("/", "\\"),
        WINEDEBUG="-all",
        # No offer of Mono or Gecko, no menu entries, no dialog after a crash, and no mount
        # manager, which every os.stat would ask about the drive.
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe,mountmgr.sys=",
    )
    # The packages come without bytecode, and hundreds of processes import them.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _make_once(WINDOWS_PYTHON, VERSION, _install_python)
    _make_once(SITE_PACKAGES, (ROOT / "pyproject.toml").read_text("utf-8"), _install_packages)
    _make_once(PREFIX, "", _make_prefix)


def run_windows_python(*arguments: str) -> int:
    """Run it in the project's folder, and return its exit status."""
    _start_wine()
    # Under Wine, Python cannot print to a file, and what it prints to a terminal is garbled.
    with subprocess.Popen(
        ["wine", WINDOWS_PYTHON / "python.exe", *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        assert python.stdout
        while printed := os.read(python.stdout.fileno(), 1 << 16):
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return python.returncode


def _has_wine() -> bool:
    return all(map(shutil.which, ("wine", "wineserver")))


def _make_once(folder: Path, source: str, make: Callable[[], None]) -> None:
    """Make the folder afresh, unless it was finished from this source by this very script."""
    stamp = folder / "made-from"
    wanted = source.encode() + bytes(ROOT) + Path(__file__).read_bytes()
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    announce(f"Setting up {folder} (needed once)...")
    shutil.rmtree(folder, ignore_errors=True)
    make()
    stamp.write_bytes(wanted)


def _install_python() -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            "--windows needs micromamba, to get Python for Windows. Put it on PATH "
            "(see https://mamba.readthedocs.io), then run this again."
        )
    options = ["--yes", "--platform=win-64", "--override-channels", "--channel=conda-forge"]
    run_or_exit(
        ["micromamba", "create", *options, "--prefix", WINDOWS_PYTHON, f"python={VERSION}"],
        f"Python for Windows could not be installed. {RETRY}",
    )
    # micromamba puts pip where Linux would have it, and Wine would take `lib` for `Lib`.
    shutil.rmtree(WINDOWS_PYTHON / "lib", ignore_errors=True)
    # `platform` does without it, and Wine cannot answer its queries.
    (WINDOWS_PYTHON / "DLLs/_wmi.pyd").unlink()


def _install_packages() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = [each.split(";")[0] for each in project["dependencies"] if "== 'linux'" not in each]
    system = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    install: list[str | Path] = [PYTHON, "-m", "pip", "install", "--no-compile", *system]
    run_or_exit(
        [*install, "--target", SITE_PACKAGES, *needed, *TEST_PACKAGES],
        f"The packages for Windows could not be installed. {RETRY}",
    )
    with open(SITE_PACKAGES / "psutil/__init__.py", "a") as psutil:
        psutil.write(CPU_TIMES)
    (SITE_PACKAGES / "wine.pth").write_text(NO_COPY_FILE)
    # These two make an editable installation of bugkata.
    (SITE_PACKAGES / "bugkata.pth").write_text(os.path.relpath(ROOT, SITE_PACKAGES))
    for metadata in VENV.glob("lib/*/site-packages/bugkata-*.dist-info"):
        shutil.copytree(metadata, SITE_PACKAGES / metadata.name)


def _make_prefix() -> None:
    PREFIX.mkdir(parents=True)
    _start_wine()
    run_or_exit(["wine", "winecfg", "-v", "win10"], "Wine could not be set to Windows 10.")
    # Wheels written in Rust need ProcessPrng, which Wine 8 has only under an older name.
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = PREFIX / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        remedy = "This Wine lacks a library. To make it, install binutils, then run this again."
        if not shutil.which("ld"):
            sys.exit(remedy)
        run_or_exit(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], remedy)


def _start_wine() -> None:
    """Start its services with no pipe, which they would hold open. They end soon after use."""
    for command in (["wineserver", "-p5"], ["wine", "wineboot"]):
        nowhere = subprocess.DEVNULL
        done = subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    if done.returncode:
        sys.exit(f"Wine did not start. To see why, run: WINEPREFIX='{PREFIX}' wine wineboot")
