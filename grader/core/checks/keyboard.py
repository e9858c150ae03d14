"""Refuses `input()` and `breakpoint()` under a check, where nobody is there to answer."""

import io
import sys
from collections.abc import Callable
from typing import NoReturn

from grader.core.text.language import tr


class CheckStopped(BaseException):
    """Ends a check from inside the learner's code, for a reason of bugkata's own.

    It is no Exception, so that a learner's `except Exception: try again` lets it through.
    """

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class AbsentKeyboard(io.TextIOBase):
    """Stands in for standard input and for the debugger, and reports each use."""

    encoding = "utf-8"

    def __init__(self, report: Callable[[CheckStopped], None]) -> None:
        self._report = report

    @property
    def buffer(self) -> "AbsentKeyboard":
        return self

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1, /) -> NoReturn:
        if _is_called_by_debugger():
            self.breakpoint()
        self._refuse(
            "InputCalled",
            tr(
                "Your code waits for input(), and nobody types during a check. Take the value "
                'as an argument, or move the call under if __name__ == "__main__":'
            ),
        )

    readline = read

    def breakpoint(self, *_arguments: object, **_options: object) -> NoReturn:
        self._refuse(
            "BreakpointLeft",
            tr(
                "A breakpoint() is left in. It works under bugkata debug; "
                "take it out before you check."
            ),
        )

    def _refuse(self, kind: str, message: str) -> NoReturn:
        stop = CheckStopped(kind, message)
        self._report(stop)
        raise stop


def _is_called_by_debugger() -> bool:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") != "pdb":
        frame = frame.f_back
    return frame.f_globals.get("__name__") == "pdb"
