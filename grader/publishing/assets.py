"""The site's third-party files, Pyodide and CodeMirror: copied from npm, or named on a CDN."""

import json
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.core.errors import BugkataError
from grader.core.files import fingerprint
from grader.core.lessons.course import bundled
from grader.core.text.language import tr
from grader.storage.cache import cache_folder

CDN = "https://cdn.jsdelivr.net/npm/"

_NPM_FILES = ("package.json", "package-lock.json")
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# Its npm package carries no licence file.
_PYODIDE_NOTICE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It includes CPython, under the Python Software Foundation License:
https://docs.python.org/3/license.html
"""


@dataclass
class Assets:
    """The third-party files, by whole URLs on the CDN or by addresses from the site's root."""

    modules: dict[str, str]
    pyodide: str
    integrity: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    licences: dict[str, str] = field(default_factory=dict)
    notice: str = ""


def gather_assets(mode: str | None) -> Assets:
    """Find the third-party files. `mode` is "local", "cdn", or None for local where possible."""
    notice = ""
    if mode != "cdn":
        try:
            return _from_npm()
        except BugkataError as error:
            if mode == "local":
                raise
            notice = f"{error} "
    assets = _addresses(CDN)
    assets.integrity = {
        assets.modules[name]: each["integrity"] for name, each in _modules().items()
    }
    assets.notice = notice + tr("The pages will load Python and the editor from the jsDelivr CDN.")
    return assets


def installed_packages(development: bool = False) -> Path:
    """The folder in the user's cache in which npm has installed what the lock file pins."""
    files = {name: (bundled("site") / name).read_bytes() for name in _NPM_FILES}
    folder = cache_folder() / "npm" / fingerprint(files, str(development))
    if folder.is_dir():
        return folder / "node_modules"
    npm = shutil.which("npm")
    if npm is None:
        raise BugkataError(tr("npm was not found. Install Node.js for a self-contained site."))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        fresh = Path(scratch, "fresh")
        fresh.mkdir()
        for name, data in files.items():
            (fresh / name).write_bytes(data)
        _npm_ci(npm, fresh, development)
        try:
            fresh.rename(folder)
        except OSError:
            # Another build may have got there first.
            if not folder.is_dir():
                raise
    return folder / "node_modules"


def _npm_ci(npm: str, folder: Path, development: bool) -> None:
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=1"]
    # The lock file's hashes make whatever npm has kept as good as a download.
    command += ["--prefer-offline", "--include=dev" if development else "--omit=dev"]
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        reasons = [
            line for line in lines if not line.lower().startswith(("npm warn", "npm notice"))
        ]
        raise BugkataError(
            tr(
                "npm could not fetch the site's files ({reason}). Check your network.",
                reason=reasons[0] if reasons else done.returncode,
            )
        )


def remote_files(assets: Assets) -> list[str]:
    """The addresses of those that pages load from the CDN."""
    addresses = [*assets.modules.values(), *(assets.pyodide + name for name in _PYODIDE_FILES)]
    return [address for address in addresses if address.startswith(CDN)]


def pyodide_version() -> str:
    return str(_read_json("package-lock.json")["packages"]["node_modules/pyodide"]["version"])


def _modules() -> dict[str, dict[str, str]]:
    modules: dict[str, dict[str, str]] = _read_json("modules.json")
    return modules


def _read_json(name: str) -> Any:
    return json.loads((bundled("site") / name).read_bytes())


def _addresses(base: str) -> Assets:
    locked = _read_json("package-lock.json")["packages"]

    def folder(name: str) -> str:
        return f"{base}{name}@{locked[f'node_modules/{name}']['version']}/"

    return Assets(
        {n: folder(n) + each["entry"] for n, each in _modules().items()}, folder("pyodide")
    )


def _from_npm() -> Assets:
    try:
        packages = installed_packages()
        try:
            return _local(packages)
        except FileNotFoundError:
            # Programs that clean caches remove files, and leave their folders.
            shutil.rmtree(packages.parent)
            return _local(installed_packages())
    except OSError as error:
        raise BugkataError(
            tr(
                "The site's files cannot be kept in {path}: {reason}. "
                "Set BUGKATA_CACHE to a folder that you may write to.",
                path=cache_folder(),
                reason=error.strerror or error,
            )
        ) from error


def _local(packages: Path) -> Assets:
    assets = _addresses("vendor/")
    for name, each in _modules().items():
        assets.files[assets.modules[name]] = (packages / name / each["entry"]).read_bytes()
        licences = sorted((packages / name).glob("LICENSE*"))
        assets.licences[name] = "\n".join(path.read_text(encoding="utf-8") for path in licences)
    for name in _PYODIDE_FILES:
        assets.files[assets.pyodide + name] = (packages / "pyodide" / name).read_bytes()
    assets.licences["pyodide"] = _PYODIDE_NOTICE
    return assets
