"""The Python that the page loads: bugkata's core, pytest, and the packages that lessons require."""

import contextlib
import io
import subprocess
import sys
import tempfile
import threading
import zipfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader.core.errors import BugkataError
from grader.core.files import Files, fingerprint
from grader.core.text.language import tr
from grader.runner.packages import has_pip, install_command
from grader.storage.atomic import write_atomically
from grader.storage.cache import cache_folder
from grader.storage.own_source import own_source

# Those of the Pyodide in the lock file; a test holds them to it.
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

_MARKERS = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": PYTHON_VERSION,
    "python_full_version": f"{PYTHON_VERSION}.0",
    "extra": "",
}
# pytest imports a few of pygments' hundreds of lexers, and none of its styles.
_LEXERS_KEPT = ("__init__.py", "_mapping.py", "python.py", "diff.py", "special.py")
# Lessons are bundled in threads, and several may need one wheel.
_DOWNLOADING = threading.Lock()


@dataclass(frozen=True)
class Archive:
    """Python for the page to load: a zip, imported as it is, or a wheel, which is unpacked."""

    name: str
    data: bytes
    licences: dict[str, str]

    @property
    def url(self) -> str:
        return f"python/{self.name}"


def runtime_archives() -> list[Archive]:
    return [_zipped("bugkata", own_source("core", "browser"), {}), *package_archives("pytest")]


def package_archives(requirement: str) -> list[Archive]:
    """The installed package and all that it needs, each in a form that Pyodide can load."""
    try:
        found: dict[str, metadata.Distribution] = {}
        pending = [Requirement(requirement)]
        while pending:
            name = canonicalize_name(pending.pop().name)
            if name not in found:
                found[name] = metadata.distribution(name)
                needs = map(Requirement, found[name].requires or ())
                pending += [n for n in needs if not n.marker or n.marker.evaluate(_MARKERS)]
    except (InvalidRequirement, metadata.PackageNotFoundError) as error:
        raise BugkataError(
            tr("{name} is not installed as a package ({reason}).", name=requirement, reason=error)
        ) from None
    return [_archive(name, distribution) for name, distribution in found.items()]


def _archive(name: str, distribution: metadata.Distribution) -> Archive:
    paths = [path for path in distribution.files or () if ".." not in path.parts]
    about = [p for p in paths if p.parts[0].endswith(".dist-info")]
    texts = [p for p in about if p.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    licences = {name: "\n".join(path.read_binary().decode(errors="replace") for path in texts)}
    if any(path.suffix in (".so", ".pyd", ".dylib") for path in paths):
        return Archive(*_wheel(name, distribution.version), licences)

    def is_needed(path: metadata.PackagePath) -> bool:
        if path.parts[:2] in (("pygments", "lexers"), ("pygments", "styles")):
            return path.name in _LEXERS_KEPT
        return path.suffix not in (".pyc", ".pyi") and (
            path not in about or path.name == "METADATA"
        )

    return _zipped(name, {p.as_posix(): p.read_binary() for p in paths if is_needed(p)}, licences)


def _zipped(name: str, files: Files, licences: dict[str, str]) -> Archive:
    # Named by content, so that browsers and this cache may keep it for ever.
    path = cache_folder() / "archives" / f"{name}-{fingerprint(files)[:12]}.zip"
    if path.is_file():
        return Archive(path.name, path.read_bytes(), licences)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(files):
            archive.writestr(zipfile.ZipInfo(file), files[file], zipfile.ZIP_DEFLATED)
    with contextlib.suppress(OSError):
        write_atomically(path, buffer.getvalue(), durable=False)
    return Archive(path.name, buffer.getvalue(), licences)


def _wheel(name: str, version: str) -> tuple[str, bytes]:
    """The file name and content of the package's build for Pyodide."""
    folder = cache_folder() / "wheels" / PLATFORM / f"{name}-{version}"
    with _DOWNLOADING:
        for wheel in folder.glob("*.whl"):
            return wheel.name, wheel.read_bytes()
        if not has_pip():
            raise BugkataError(
                tr(
                    "Fetching {name} for browsers needs pip. Install it with:\n  {command}",
                    name=name,
                    # The warning goes on, and must leave the command's line alone.
                    command=install_command(["pip"]) + "\n",
                )
            )
        with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
            command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            command += ["--platform", PLATFORM, "--python-version", PYTHON_VERSION, "--retries=1"]
            subprocess.run(
                [*command, "--dest", scratch, f"{name}=={version}"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
            for wheel in Path(scratch).glob("*.whl"):
                data = wheel.read_bytes()
                with contextlib.suppress(OSError):
                    write_atomically(folder / wheel.name, data)
                return wheel.name, data
    raise BugkataError(
        tr(
            "pip could not fetch {name} {version} for browsers: "
            "there is no such build, or no network.",
            name=name,
            version=version,
        )
    )
