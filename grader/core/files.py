"""A folder's files, held in memory by relative name."""

import base64
import hashlib
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from grader.core.text.charsets import decode, encode_source

Files = Mapping[str, bytes]

SOURCE_FOLDER = "src"
"""What lies in it is on the import path, with no setting."""

_LITTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}


def is_litter(name: str) -> bool:
    """Whether an editor, a tool or the system left this file or folder behind."""
    return (
        name in _LITTER
        or name.startswith((".", "#"))
        or name.endswith(("~", ".pyc", ".swp", ".orig"))
    )


def is_environment(folder_name: str) -> bool:
    """Whether installed packages are kept in a folder of this name."""
    return folder_name in ("venv", "site-packages", "node_modules")


def walk_files(folder: str | Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every file under `folder` with its relative name, without litter."""
    try:
        entries = list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return
    for entry in entries:
        if is_litter(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk_files(entry.path, f"{prefix}{entry.name}/")
        elif entry.is_file():
            yield prefix + entry.name, entry


def folder_stamp(folder: Path) -> object:
    """Changes whenever a file under `folder` does."""
    try:
        found = ((name, entry.stat()) for name, entry in walk_files(folder))
        return frozenset((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in found)
    except OSError:
        return object()


def read_files(folder: Path) -> dict[str, bytes]:
    """Read a lesson's folder. Python files become clean UTF-8; data stays as it is."""
    found = {name: Path(entry.path).read_bytes() for name, entry in walk_files(folder)}
    return {name: normalised(name, found[name]) for name in sorted(found)}


def normalised(name: str, data: bytes) -> bytes:
    return encode_source(decode(data).text) if name.endswith(".py") else data


def text_to_bytes(name: str, text: str) -> bytes:
    """The content of the file `name`, from text that an editor or an export holds."""
    return encode_source(text) if name.endswith(".py") else text.encode(errors="replace")


def from_texts(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text_to_bytes(name, text) for name, text in texts.items()}


def read_at_most(path: str | Path, most: int) -> bytes:
    """Read a file, stopping one byte past `most`: enough to see that it is too large."""
    with open(path, "rb") as file:
        # Asking for the limit itself would allocate that much for every small file.
        size = os.fstat(file.fileno()).st_size
        return file.read(min(size, most) + 1)


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def python_sources(files: Files) -> dict[str, str]:
    return {name: decode(data).text for name, data in files.items() if name.endswith(".py")}


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def fingerprint(*parts: Files | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        named = {"": part.encode()} if isinstance(part, str) else part
        for name in sorted(named):
            digest.update(f"{name!a}:{len(named[name])}:".encode() + named[name])
        digest.update(b"\0")
    return digest.hexdigest()[:32]


def top_level_modules(file_names: Collection[str]) -> set[str]:
    names = {*file_names, *(name.removeprefix(f"{SOURCE_FOLDER}/") for name in file_names)}
    return {module_name(name).partition(".")[0] for name in names if name.endswith(".py")}


def to_base64(files: Files) -> dict[str, str]:
    return {name: base64.b64encode(data).decode() for name, data in files.items()}


def from_base64(files: dict[str, str]) -> dict[str, bytes]:
    return {name: base64.b64decode(text) for name, text in files.items()}
