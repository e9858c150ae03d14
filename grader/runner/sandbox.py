"""Inside a worker on Linux: takes away what a submission has no need of.

Each measure is tried and may be missing from the kernel. `sandbox_probe` finds out what holds.
"""

import contextlib
import ctypes
import os
import resource
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

from landlockpy import AccessFS, LandlockError, Ruleset, Scope

import grader

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.EXECUTE
_DEVICES = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV
_SYSTEM = (
    *("/usr", "/lib", "/lib64", "/bin", "/nix/store", "/dev/urandom", "/dev/zero"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/passwd", "/etc/group"),
)
_SHARED_MEMORY = "/dev/shm"
_MOST_PROCESSES = 256

_NEW_MOUNTS, _NEW_IPC, _NEW_USERS, _NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x40000000
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_MOUNT_SETATTR, _AT_CWD, _AT_RECURSIVE, _READ_ONLY = 442, -100, 0x8000, 1
_SET_NO_NEW_PRIVILEGES = 38
_CAPABILITY_VERSION = 0x20080522

_libc = ctypes.CDLL(None)


class Confinement:
    def __init__(self, root: str, secrets: Sequence[str]) -> None:
        """Prepare the rules, once in the worker, while it has one thread. They hide `secrets`."""
        self._is_isolated = _isolate(root)
        self._rules: Ruleset | None = None
        with contextlib.suppress(LandlockError, OSError):
            rules = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
            hidden = [Path(os.path.realpath(each)) for each in secrets]
            for path in _libraries():
                for part, access in (*_without(path, hidden), *_linked_wheels(path, hidden)):
                    _allow(rules, part, access)
            _allow(rules, Path(os.devnull), AccessFS.READ_FILE | AccessFS.WRITE_FILE)
            for name in ("lesson", "tmp"):
                _allow(rules, Path(root, name), rules.handled_fs & ~_DEVICES)
            # pytest looks around its settings file, and the folder holds nothing secret.
            _allow(rules, Path(root), AccessFS.READ_DIR)
            self._rules = rules

    def enter(self) -> None:
        """Confine the process that is about to run a submission. There is no way back."""
        _libc.prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        _libc.capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)())
        if self._is_isolated:
            # Outside a namespace this would count all of the instructor's processes too.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NPROC, (_MOST_PROCESSES, _MOST_PROCESSES))
        if self._rules:
            self._rules.restrict()
            # Left open, it could be used to add rules for the submissions that follow.
            self._rules.close()


def _isolate(root: str) -> bool:
    """Enter namespaces with no network, in which all but `root` is read-only.

    Landlock alone would not stop chmod. Returns whether the kernel allows it.
    """
    user, group = os.getuid(), os.getgid()
    if _libc.unshare(_NEW_USERS | _NEW_MOUNTS | _NEW_NETWORK | _NEW_IPC):
        return False
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    try:
        for name, line in maps.items():
            Path("/proc/self", name).write_text(line)
    except OSError:
        return False
    scratch = os.fsencode(root)
    is_private = _libc.mount(None, b"/", None, _RECURSIVE | _PRIVATE, None) == 0
    if is_private and _libc.mount(scratch, scratch, None, _BIND, None) == 0:
        _set_attributes(b"/", _AT_RECURSIVE, add=_READ_ONLY)
        _set_attributes(scratch, 0, remove=_READ_ONLY)
        # multiprocessing keeps its locks there. The scratch folder is emptied for each submission.
        if not Path(root).is_relative_to(_SHARED_MEMORY):
            _libc.mount(scratch + b"/tmp", _SHARED_MEMORY.encode(), None, _BIND, None)
        os.chdir(root)
    return True


def _set_attributes(path: bytes, flags: int, add: int = 0, remove: int = 0) -> None:
    attributes = (ctypes.c_uint64 * 4)(add, remove, 0, 0)
    number, folder, how, size = map(ctypes.c_long, (_MOUNT_SETATTR, _AT_CWD, flags, 32))
    _libc.syscall(number, folder, path, how, attributes, size)


def _libraries() -> set[Path]:
    package = Path(grader.__file__).resolve().parent
    named = [*_SYSTEM, sys.executable, f"{package}/core", f"{package}/storage", f"{package}/runner"]
    for prefix in (sys.prefix, sys.base_prefix):
        named += [os.path.join(prefix, name) for name in ("lib", "lib64", "bin", "pyvenv.cfg")]
    # conda's Python has time zones of its own.
    named += (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    # A checkout of bugkata is on the path too, with every solution in its history.
    named += [each for each in sys.path if each and not Path(each, "exercises").exists()]
    return {Path(os.path.realpath(each)) for each in named if os.path.exists(each)}


def _linked_wheels(folder: Path, secrets: list[Path]) -> Iterator[tuple[Path, AccessFS]]:
    """The grants for packages in `folder` whose files are links, as uv may make into its cache."""
    inside = [each.relative_to(folder) for each in secrets if each.is_relative_to(folder)]
    for link in folder.glob("*.dist-info/METADATA"):
        about = link.resolve().parent
        if link.is_symlink() and about.name == link.parent.name:
            wheel = about.parent
            yield from _without(wheel, [*secrets, *(wheel / each for each in inside)])


def _without(path: Path, secrets: list[Path]) -> Iterator[tuple[Path, AccessFS]]:
    """The grants that cover `path` but no secret. Landlock cannot take back part of a grant."""
    if path in secrets or path.is_symlink():
        return
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path, _READ
        return
    yield path, AccessFS.READ_DIR
    with contextlib.suppress(OSError):
        for child in list(path.iterdir()):
            yield from _without(child, secrets)


def _allow(rules: Ruleset, path: Path, access: AccessFS) -> None:
    with contextlib.suppress(OSError):
        rules.allow_path(path, access if path.is_dir() else access & ~AccessFS.READ_DIR)
