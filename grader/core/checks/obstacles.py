"""Recognises errors that come from the machine, and so may be no fault of the learner's code."""

import errno
import os
from collections.abc import Iterator
from opcode import opname

from grader.core.checks.report import Obstacle

_FULL = {errno.ENOSPC, getattr(errno, "EDQUOT", errno.ENOSPC)}
_DENIED = {errno.EACCES, errno.EPERM, errno.EROFS, errno.ENETUNREACH, errno.EADDRNOTAVAIL}
_MOST_LINKS = 50


def obstacle_behind(error: BaseException, scratch: str) -> Obstacle:
    """What outside the code caused `error`. All under `scratch` is the code's own affair."""
    for each in _chain(error):
        if isinstance(each, OSError) and _is_from_the_system(each):
            if each.errno in _FULL:
                return "disk"
            is_denial = each.errno in _DENIED or type(each).__name__ == "gaierror"
            if is_denial and not _is_within(each.filename, scratch):
                return "permission"
    return ""


def _chain(error: BaseException) -> Iterator[BaseException]:
    """The error, and those that led to it."""
    pending = [error]
    for _ in range(_MOST_LINKS):
        if not pending:
            return
        error = pending.pop()
        yield error
        if earlier := error.__cause__ or error.__context__:
            pending.append(earlier)
        if isinstance(error, BaseExceptionGroup):
            pending += error.exceptions


def _is_from_the_system(error: OSError) -> bool:
    """Whether a call raised it. One that a check simulates begins at a `raise` statement."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if traceback is None:
        return False
    return "RAISE" not in opname[traceback.tb_frame.f_code.co_code[traceback.tb_lasti]]


def _is_within(path: object, folder: str) -> bool:
    if not isinstance(path, str | bytes | os.PathLike):
        return False
    return os.path.abspath(os.fsdecode(path)).startswith(folder + os.sep)
