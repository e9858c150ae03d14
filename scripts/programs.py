"""Finds or installs what the site's tests need beside Python: Node.js, npm and Chromium."""

import hashlib
import os
import shutil
import subprocess
import sys

from environment import PROGRAMS, PYTHON, ROOT, VENV, run_or_exit

SITE = ROOT / "site"
NODE = VENV / "node"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


def prepare_node() -> None:
    """Afterwards, node and npm are on this process's PATH."""
    if _has_node():
        return
    usual_path = os.environ.get("PATH", "")
    os.environ["PATH"] = f"{NODE / PROGRAMS.name}{os.pathsep}{usual_path}"
    if _has_node() or (apt_get("nodejs", "npm") and _has_node()):
        return
    announce(f"Installing Node.js into {NODE} (needed once)...")
    remedy = "Node.js could not be installed. Get it from https://nodejs.org, then run this again."
    run_or_exit([PYTHON, "-m", "pip", "install", "nodeenv"], remedy)
    run_or_exit([PYTHON, "-m", "nodeenv", "--force", "--prebuilt", "--node=lts", NODE], remedy)


def prepare_site_packages() -> None:
    """Run `npm ci` in site/, unless that was done for the present lock file."""
    stamp = SITE / "node_modules" / ".installed"
    pinned = b"".join((SITE / name).read_bytes() for name in ("package.json", "package-lock.json"))
    wanted = hashlib.sha256(pinned).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    announce(f"Installing the site's packages into {stamp.parent} (needed once)...")
    options = ["--include=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
    run_or_exit(
        [npm(), "ci", *options],
        "npm ci failed. Check your network connection and that Node.js is version 18.18 or later, "
        "then run this again.",
        SITE,
    )
    stamp.write_text(wanted)


def prepare_chromium() -> None:
    if _has_chromium() or (apt_get("chromium") and _has_chromium()):
        return
    announce("Making sure that Playwright has its own Chromium...")
    run_or_exit(
        [PYTHON, "-m", "playwright", "install", "chromium"],
        "Chromium could not be installed. Install it with your system's package manager, "
        "so that `chromium` is on PATH, then run this again.",
    )


def npm() -> str:
    """In full, since on Windows it is npm.cmd."""
    return shutil.which("npm") or "npm"


def _has_node() -> bool:
    return all(map(shutil.which, ("node", "npm")))


def _has_chromium() -> bool:
    return bool(os.environ.get("BUGKATA_CHROMIUM")) or any(map(shutil.which, CHROMIUM_NAMES))


def apt_get(*packages: str) -> bool:
    """Whether they were installed, which only root can do."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return False
    announce(f"Installing {' and '.join(packages)} on this machine with apt-get (needed once)...")
    # One unreachable source fails the update, and need not stop the installation.
    for arguments in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        done = subprocess.run(
            ["apt-get", "-o", "DPkg::Lock::Timeout=120", *arguments],
            env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    if done.returncode:
        announce(f"apt-get failed:\n{done.stderr.decode(errors='replace')[-1000:]}")
    return not done.returncode


def announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
