"""bugkata: learn debugging as a game.

The names in `__all__` are the Python API, described in docs/api.md. All else is internal.
"""

from grader import _compat

__version__ = "0.2.0"
__all__ = [
    "BugkataError",
    "Grading",
    "Mark",
    "Problem",
    "Report",
    "Verification",
    "check",
    "grade",
    "verify",
]

# Every command and worker imports this module, so it imports next to nothing: not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import (
        BugkataError,
        Grading,
        Mark,
        Problem,
        Report,
        Verification,
        check,
        grade,
        verify,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("grader.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_compat.install()
