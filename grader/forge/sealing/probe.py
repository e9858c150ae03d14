"""Finds out what each line of some scripts gives. This runs inside the checks' process.

A script ends at a line that reaches for a file, the network, the clock or chance: made-up
arguments must do no harm, and what is learnt must still hold tomorrow on another machine.
"""

import contextlib
import importlib
import io
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from grader.forge.sealing.expressions import IMPORTS, InexpressibleError, expression_for

RAISED = "!"
"""Begins an outcome that names an exception."""

_MOST_LINES_RUN = 4000
_LONGEST_OUTCOME = 1200
_HARMLESS_EVENTS = ("compile", "exec", "import", "object.", "sys.", "builtins.id", "code.")
_OUTSIDE_MODULES = ("posix", "nt", "time", "os", "random", "secrets", "uuid", "locale", "threading")
# Any other compiled function may act on a file or a connection that was opened earlier.
_PURE_MODULES = {
    *("builtins", "sys", "math", "cmath", "re", "sre", "itertools", "functools", "operator", "abc"),
    *("collections", "datetime", "decimal", "json", "heapq", "bisect", "unicodedata", "string"),
    *("struct", "binascii", "codecs", "statistics", "contextvars", "weakref", "typing", "csv"),
    # For locks: one whose release was refused would hold up every later script.
    "thread",
}
_CLOCK_METHODS = ("now", "utcnow", "today", "astimezone", "timestamp", "fromtimestamp")

WATCHABLE_PACKAGES = ("numpy", "pandas")
"""Their compiled code only computes, but for `UNSEEN_REACHES` and what is refused below."""
UNSEEN_REACHES = re.compile(
    r"""(?:[."']|\bimport\b[\w\s,(]*)\b(?:now|utcnow|today|random|sample|fromfile|tofile)\b"""
)
"""How code gets at what they do unseen: the clock, chance, and a file that is open already."""
_OUTSIDE_PARTS = re.compile(
    r"random$|numpy\.(?:random|ctypeslib)|pandas\.io\.(?!common|parsers|formats|json|_util)"
)
# What they ask of the system for their own sake, with no bearing on a result.
_HOUSEKEEPING = ("fspath", "warn", "_filters_mutated")
# These read files, whatever the input: to load a part of the package, and to count processors.
_CHORES = ("_find_and_load", "_default_n_workers")
_MOST_CALLS_IN_PACKAGES = 100_000


class _Unfit(BaseException):
    pass


def probe(order: str, answer: str) -> None:
    """Run the scripts in the JSON file `order`, and write their outcomes to `answer`."""
    modules, scripts = json.loads(Path(order).read_bytes())
    names: dict[str, Any] = {}
    exec("\n".join(IMPORTS.values()), names)
    # A script that names one which does not import comes to nothing.
    named = "\n".join(line for script in scripts for line in script)
    for module in (each for each in modules if "." not in each or f"{each}." in named):
        with contextlib.suppress(Exception):
            importlib.import_module(module)
            root = module.partition(".")[0]
            names[root] = sys.modules[root]
    watch = _Watch({sys.modules[each].__file__ for each in modules if each in sys.modules})
    outcomes = [list(_outcomes(script, dict(names), modules, watch)) for script in scripts]
    Path(answer).write_text(json.dumps(outcomes))


def _outcomes(
    script: list[str], names: dict[str, Any], modules: list[str], watch: "_Watch"
) -> Iterator[str]:
    """For each line, its value as an expression; empty where it has none that can be written."""
    for line in script:
        is_assignment = line.partition(" = ")[0].isidentifier() and " = " in line
        code = compile(line, "<script>", "exec" if is_assignment else "eval")
        try:
            with watch.watching():
                value = eval(code, names)
        except (_Unfit, SystemExit):
            return
        except Exception as error:
            yield RAISED + type(error).__name__
            return
        outcome = ""
        with contextlib.suppress(InexpressibleError, ValueError):
            outcome = "" if is_assignment else expression_for(value, modules)
        yield outcome if len(outcome) <= _LONGEST_OUTCOME else ""


class _Watch:
    def __init__(self, files: set[str | None]) -> None:
        self._files = files
        self._lines_run = self._calls_in_packages = 0
        self._is_watching = self._is_unfit = False
        self._package_frame: FrameType | None = None
        """The outermost one, while a watchable package is at work."""
        sys.addaudithook(self._audit)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self._lines_run, self._is_unfit, self._is_watching = 0, False, True
        self._calls_in_packages, self._package_frame = 0, None
        sys.settrace(self._trace)
        sys.setprofile(self._profile)
        try:
            yield
        finally:
            sys.setprofile(None)
            sys.settrace(None)
            self._is_watching = False
            # The code may have swallowed the refusal.
            if self._is_unfit:
                raise _Unfit

    def _refuse(self) -> None:
        self._is_unfit = True
        raise _Unfit

    def _audit(self, event: str, _arguments: object) -> None:
        if self._is_watching and not event.startswith(_HARMLESS_EVENTS):
            self._refuse()

    def _trace(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if not self._is_watching:
            return None
        module = str(frame.f_globals.get("__name__"))
        is_own = frame.f_code.co_filename in self._files
        if self._package_frame and not is_own:
            return self._call_in_package(frame, module)
        if not is_own and module.partition(".")[0] in WATCHABLE_PACKAGES:
            self._call_in_package(frame, module)
            self._package_frame, frame.f_trace_lines = frame, False
            return self._leave_package
        self._lines_run += 1
        if self._lines_run > _MOST_LINES_RUN or module in _OUTSIDE_MODULES:
            self._refuse()
        return self._trace if is_own else None

    def _call_in_package(self, frame: FrameType, module: str) -> Any:
        if frame.f_code.co_name in _CHORES:
            self._is_watching, frame.f_trace_lines = False, False
            return self._leave_chore
        self._calls_in_packages += 1
        if self._calls_in_packages > _MOST_CALLS_IN_PACKAGES or _OUTSIDE_PARTS.match(module):
            self._refuse()
        return None

    def _leave_package(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            self._package_frame = None
        return self._leave_package

    def _leave_chore(self, _frame: FrameType, event: str, _argument: object) -> Any:
        self._is_watching = event == "return"
        return self._leave_chore

    def _profile(self, _frame: FrameType, event: str, function: Any) -> None:
        if event != "c_call" or not self._is_watching or _is_pure(function):
            return
        if not self._package_frame or function.__name__ not in _HOUSEKEEPING:
            self._refuse()


def _is_pure(function: Any) -> bool:
    """Whether a compiled function is one of those that only compute."""
    owner = function.__self__
    kind = owner if isinstance(owner, type) else type(owner)
    return _only_computes(function.__name__, function.__module__, None if owner is None else kind)


@cache
def _only_computes(name: str, module: str | None, owner: type | None) -> bool:
    if module is None and owner is not None:
        kinds = (*owner.__mro__, *type(owner).__mro__)
        kind = next((each for each in kinds if name in vars(each)), owner)
        module = "builtins" if kind in (io.StringIO, io.BytesIO) else kind.__module__
    module = str(module or "builtins").lstrip("_")
    is_known = module in _PURE_MODULES or module.partition(".")[0] in WATCHABLE_PACKAGES
    return is_known and name not in _CLOCK_METHODS
