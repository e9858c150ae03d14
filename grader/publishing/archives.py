"""The Python that the page loads: bugkata's core, pytest, and the packages that lessons require."""

import contextlib
import io
import subprocess
import sys
import tempfile
import threading
import zipfile
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader.core.errors import BugkataError
from grader.core.files import Files, fingerprint
from grader.core.text.language import tr
from grader.publishing.addresses import addressed
from grader.publishing.pyodide_packages import distribution_wheels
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
_COMPILED = (".so", ".pyd", ".dylib")
# Lessons are bundled in threads, and several may need one wheel.
_DOWNLOADING = threading.Lock()


@dataclass(frozen=True)
class Archive:
    """Python for the page to load: a zip, imported as it is, or a wheel, which is unpacked."""

    name: str
    data: bytes
    licences: dict[str, str]

    @cached_property
    def url(self) -> str:
        # A wheel's name holds its version alone, and Pyodide and pip may have one each.
        is_wheel = self.name.endswith(".whl")
        return f"python/{addressed(self.name, self.data) if is_wheel else self.name}"


def runtime_archives() -> list[Archive]:
    return [_zipped("bugkata", own_source("core", "browser"), {}), *package_archives("pytest")]


def package_archives(requirement: str, environment: str = "") -> list[Archive]:
    """The installed package and all that it needs, each in a form that Pyodide can load.

    `environment` is a folder in which to look before bugkata's own.
    """
    found: dict[str, Archive] = {}
    try:
        pending = [Requirement(requirement)]
        while pending:
            wanted = pending.pop()
            if (name := canonicalize_name(wanted.name)) in found:
                continue
            distribution = _installed(name, environment)
            is_compiled = any(each.suffix in _COMPILED for each in distribution.files or ())
            archives = _built_for_pyodide(wanted, distribution) if is_compiled else {}
            found |= archives or {name: _copied(name, distribution)}
            # Pyodide's own builds come with all that they need.
            if len(archives) <= 1:
                needs = map(Requirement, distribution.requires or ())
                pending += [n for n in needs if not n.marker or n.marker.evaluate(_MARKERS)]
    except (InvalidRequirement, metadata.PackageNotFoundError) as error:
        raise BugkataError(
            tr("{name} is not installed as a package ({reason}).", name=requirement, reason=error)
        ) from None
    return list(found.values())


def _installed(name: str, environment: str) -> metadata.Distribution:
    for found in metadata.distributions(name=name, path=[*filter(None, [environment]), *sys.path]):
        return found
    raise metadata.PackageNotFoundError(name)


def _built_for_pyodide(wanted: Requirement, installed: metadata.Distribution) -> dict[str, Archive]:
    """By package: Pyodide's own builds, or else the installed version's wheel from pip."""
    name, causes = canonicalize_name(wanted.name), []
    try:
        wheels = distribution_wheels(wanted)
    except BugkataError as error:
        wheels, causes = {}, [str(error)]
    try:
        wheels = wheels or {name: _wheel(name, installed.version)}
    except BugkataError as error:
        raise BugkataError(" ".join([*causes, str(error)])) from None
    return {
        each: Archive(file, data, {each: _licence_in(data) or _licence_of(installed)})
        for each, (file, data) in wheels.items()
    }


def _is_licence(path: PurePosixPath) -> bool:
    is_named = path.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    return is_named and path.parts[0].endswith(".dist-info")


def _licence_of(distribution: metadata.Distribution) -> str:
    paths = filter(_is_licence, distribution.files or ())
    return "\n".join(path.read_binary().decode(errors="replace") for path in paths)


def _licence_in(wheel: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        names = (name for name in archive.namelist() if _is_licence(PurePosixPath(name)))
        return "\n".join(archive.read(name).decode(errors="replace") for name in names)


def _copied(name: str, distribution: metadata.Distribution) -> Archive:
    paths = [path for path in distribution.files or () if ".." not in path.parts]
    about = [p for p in paths if p.parts[0].endswith(".dist-info")]

    def is_needed(path: metadata.PackagePath) -> bool:
        if path.parts[:2] in (("pygments", "lexers"), ("pygments", "styles")):
            return path.name in _LEXERS_KEPT
        return path.suffix not in (".pyc", ".pyi") and (
            path not in about or path.name in ("METADATA", "entry_points.txt")
        )

    files = {path.as_posix(): path.read_binary() for path in paths if is_needed(path)}
    return _zipped(name, files, {name: _licence_of(distribution)})


def _zipped(name: str, files: Files, licences: dict[str, str]) -> Archive:
    # Named by content, so that browsers and this cache may keep it for ever.
    file = f"{name}-{fingerprint(files)[:12]}.zip"
    return Archive(file, kept_zip(file, files), licences)


def kept_zip(name: str, files: Files) -> bytes:
    """`zip_of(files)`, from the cache if it is there. `name` must change with the files."""
    path = cache_folder() / "archives" / name
    if path.is_file():
        return path.read_bytes()
    data = zip_of(files)
    with contextlib.suppress(OSError):
        write_atomically(path, data, durable=False)
    return data


def zip_of(files: Files) -> bytes:
    """The same files give the same bytes, whenever they are zipped."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(files):
            archive.writestr(zipfile.ZipInfo(file), files[file], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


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
