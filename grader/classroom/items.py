"""Files as students hand them in, in folders or archives. Nothing is ever unpacked to disk."""

import contextlib
import errno
import io
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.core.files import is_environment, is_litter, read_at_most
from grader.core.text.language import tr

MOST_BYTES = 50_000_000
MOST_FILES = 2_000
MOST_NESTING = 3
_ENCRYPTED = 0x1
_MOST_ENTRIES = 30_000
"""In one archive, counting those of a virtual environment too."""
ARCHIVE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
)


class RefusedError(Exception):
    """One student's hand-in cannot be graded as it is. The message says why."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    """Its path within the hand-in."""
    source: str | bytes | tuple[zipfile.ZipFile, zipfile.ZipInfo]
    """Its path, its place in an archive, or the content of a file that a notebook holds."""
    size: int = 0
    attempt: int = 0
    """Of two versions, the higher was handed in later."""
    late: bool | None = None
    is_link: bool = False
    is_folder: bool = False
    download: int = 0
    """Which of the instructor's paths it came from."""
    time: str = ""
    """When the LMS says that it was handed in, in ISO 8601."""

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    def read(self, most: int) -> bytes:
        """Up to one byte more than `most`, whatever size it claims to have."""
        if isinstance(self.source, bytes):
            return self.source[: most + 1]
        try:
            if isinstance(self.source, str):
                return read_at_most(self.source, most)
            archive, entry = self.source
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # The other methods unpack without bound, however little is asked for.
                raise ValueError(tr("unusual compression"))
            if entry.flag_bits & _ENCRYPTED:
                raise ValueError(tr("it needs a password"))
            with archive.open(entry) as member:
                return member.read(most + 1)
        except (OSError, *ARCHIVE_ERRORS) as error:
            reason = getattr(error, "strerror", None) or error
            message = tr("{file} cannot be read: {reason}.", file=self.name, reason=reason)
            raise RefusedError("UnreadableFile", message) from None


class ReopenedFile(io.RawIOBase):
    """A file that is open only during each read, so that any number of zips can be at hand."""

    def __init__(self, path: Path) -> None:
        self._path = os.path.abspath(path)
        self._size = os.path.getsize(path)
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        start = {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._size}[whence]
        if start + offset < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = start + offset
        return self._position

    def read(self, size: int = -1, /) -> bytes:
        with open(self._path, "rb") as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data


def item_at(path: str, name: str, follow_links: bool = False) -> Item:
    found = os.stat(path, follow_symlinks=follow_links)
    is_folder = stat.S_ISDIR(found.st_mode)
    is_special = not is_folder and not stat.S_ISREG(found.st_mode)
    # In full: it is read later, and by then a program may have changed its folder.
    return Item(name, os.path.abspath(path), found.st_size, is_link=is_special, is_folder=is_folder)


def archive_items(archive: zipfile.ZipFile, with_folders: bool = False) -> Iterator[Item]:
    """Its files; `with_folders` adds an empty item for each folder, whose name ends in "/"."""
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800:
            # Many tools write UTF-8 without saying so.
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        name = re.sub(r"(?<![^/])\./", "", name.replace("\\", "/"))
        if name and (with_folders or not name.endswith("/")):
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            yield Item(name, (archive, entry), entry.file_size, is_link=is_link)


def leads_out(name: str) -> bool:
    return ".." in name.split("/") or bool(re.match(r"/|[A-Za-z]:/", name))


def is_clutter(name: str) -> bool:
    return not leads_out(name) and any(map(is_litter, name.split("/")))


def unpacked(items: Iterable[Item]) -> list[Item]:
    """The files of one hand-in, with its folders and archives opened, and without clutter."""
    found: list[Item] = []
    size = 0
    for item in _opened(items, 0):
        size += item.size
        if size > MOST_BYTES or len(found) >= MOST_FILES:
            message = tr(
                "It is over the limit of {size} MB or {count} files. Ask for the code alone.",
                size=MOST_BYTES // 10**6,
                count=MOST_FILES,
            )
            raise RefusedError("TooLarge", message)
        found.append(item)
    return [item for item in found if item.base_name and not _is_zip(item)]


def _is_zip(item: Item) -> bool:
    return item.name.lower().endswith(".zip")


def _opened(items: Iterable[Item], depth: int) -> Iterator[Item]:
    """Each item and all that is in it. An archive comes first, so that its size counts."""
    for item in _without_clutter(list(items)):
        if item.is_link or leads_out(item.name):
            message = tr(
                "{file} is a link, or leads out of its folder. Ask for plain files.", file=item.name
            )
            raise RefusedError("UnsafePath", message)
        if item.is_folder:
            yield from _opened(_in_folder(item), depth)
            continue
        yield item
        if _is_zip(item):
            yield from _opened(_in_archive(item, depth), depth + 1)


def _without_clutter(items: list[Item]) -> Iterator[Item]:
    environments = tuple(
        item.name.removesuffix("pyvenv.cfg") for item in items if item.name.endswith("/pyvenv.cfg")
    )
    for item in items:
        is_stray = item.name.startswith(environments) or any(
            is_environment(part) for part in item.name.split("/")[: None if item.is_folder else -1]
        )
        if leads_out(item.name) or not (is_stray or is_clutter(item.name)):
            yield item


def _in_folder(folder: Item) -> Iterator[Item]:
    path = str(folder.source)
    try:
        if folder.name and Path(path, "pyvenv.cfg").exists():
            return
        for name in sorted(os.listdir(path)):
            item = item_at(os.path.join(path, name), str(PurePosixPath(folder.name, name)))
            yield _sent_in(folder, item)
    except OSError as error:
        message = tr("{file} cannot be read: {reason}.", file=path, reason=error.strerror)
        raise RefusedError("UnreadableFile", message) from None


def _in_archive(item: Item, depth: int) -> Iterator[Item]:
    if depth >= MOST_NESTING:
        message = tr("It has zips nested over {n} deep. Ask for the code alone.", n=MOST_NESTING)
        raise RefusedError("TooDeep", message)
    data = item.read(MOST_BYTES)
    # Counted before the archive is parsed, which takes seconds for a million entries.
    if data.count(b"PK\x01\x02") > _MOST_ENTRIES:
        message = tr("{file} holds too many files. Ask for the code alone.", file=item.name)
        raise RefusedError("TooLarge", message)
    try:
        inside = list(archive_items(zipfile.ZipFile(io.BytesIO(data))))
    except (OSError, *ARCHIVE_ERRORS) as error:
        message = tr("{file} cannot be read: {reason}.", file=item.name, reason=error)
        raise RefusedError("UnreadableFile", message) from None
    for each in inside:
        name = each.name if leads_out(each.name) else f"{item.name}/{each.name}"
        yield _sent_in(item, replace(each, name=name))


def _sent_in(outer: Item, item: Item) -> Item:
    """`item`, with all that the LMS says of the folder or archive that holds it."""
    return replace(
        item, attempt=outer.attempt, late=outer.late, download=outer.download, time=outer.time
    )


def as_the_lms_states(items: Collection[Item]) -> dict[str, bool | str | None]:
    """A result's `late` and `handed_in`, each None where the LMS does not say."""
    lateness = [item.late for item in items if item.late is not None]
    return {
        "late": any(lateness) if lateness else None,
        "handed_in": max((item.time for item in items), default="") or None,
    }
