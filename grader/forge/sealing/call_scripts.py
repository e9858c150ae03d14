"""Writes down the calls that each check makes, as lines of Python that make them again.

This runs inside the checks' process.
"""

import contextlib
import keyword
import re
from collections.abc import Callable, Collection
from types import CoroutineType, GeneratorType
from typing import Any

from grader.forge.interception import Namespace, current_check, intercept, is_outermost, open_log
from grader.forge.sealing.expressions import InexpressibleError, expression_for, fields_of_record

_MOST_CALLS_OF_A_CHECK = 30
_LONGEST_LINE = 1200
_MOST_LOOKS = 8
_scripts: dict[str, "_Script"] = {}


def transcribe(namespace: Namespace, path: str, modules: list[str], attributes: list[str]) -> None:
    """Append to the file at `path`, for each line: its check, its kind and its source.

    A "step" makes a call or a value. A "look" only reads one, such as one of `attributes`.
    """
    log = open_log(path)

    def transcribing(name: str, call: Callable[[], Any], given: list[Any]) -> Any:
        check = current_check()
        if not check or not is_outermost():
            return call()
        script = _scripts.setdefault(check, _Script(modules, attributes))
        try:
            return script.follow(name, call, *given)
        finally:
            while script.lines:
                log([check, *script.lines.pop(0)])

    intercept(namespace, transcribing)


class _Script:
    def __init__(self, modules: Collection[str], attributes: Collection[str]) -> None:
        self.lines: list[tuple[str, str]] = []
        """Those that are not written yet."""
        self._modules = modules
        self._attributes = attributes
        self._variables: dict[str, object] = {}
        self._calls = 0

    def follow(
        self, function: str, call: Callable[[], Any], arguments: tuple[Any, ...], named: Namespace
    ) -> Any:
        """Make the call, and add it to the script if it can be written down and is not refused."""
        self._calls += 1
        source = ""
        if self._calls <= _MOST_CALLS_OF_A_CHECK:
            with contextlib.suppress(InexpressibleError, ValueError):
                source = self._source_of(function, list(arguments), named)
        result = call()
        if not source or len(source) > _LONGEST_LINE or isinstance(result, CoroutineType):
            return result
        made = arguments[0] if function.endswith(".__init__") else result
        if isinstance(made, GeneratorType):
            source = f"list({source})"
        elif type(made).__module__ in self._modules and not self._name_of(made):
            source = f"{self._keep(made)} = {source}"
        self.lines.append(("step", source))
        involved = filter(None, map(self._name_of, (made, *arguments, *named.values())))
        looks = [look for name in dict.fromkeys(involved) for look in self._looks_at(name)]
        self.lines += [("look", look) for look in looks[:_MOST_LOOKS]]
        return result

    def _source_of(self, function: str, arguments: list[Any], named: Namespace) -> str:
        module, _, name = function.partition(":")
        owner, _, method = name.rpartition(".")
        first = arguments[0] if arguments else None
        target = f"{module}.{name}"
        if method == "__init__":
            kind = type(arguments.pop(0))
            if kind.__module__ not in self._modules or not kind.__qualname__.isidentifier():
                raise InexpressibleError
            target = f"{kind.__module__}.{kind.__qualname__}"
        elif method == "__new__":
            raise InexpressibleError
        elif _has_base(type(first), owner):
            target = f"{self._argument(arguments.pop(0))}.{method}"
        elif isinstance(first, type) and _has_base(first, owner):
            arguments.pop(0)
        texts = [self._argument(value) for value in arguments]
        for key, value in named.items():
            if not key.isidentifier() or keyword.iskeyword(key):
                raise InexpressibleError
            texts.append(f"{key}={self._argument(value)}")
        return f"{target}({', '.join(texts)})"

    def _argument(self, value: object) -> str:
        """A collection gets a variable, since the call may change it, or the next be given it."""
        source = expression_for(value, self._modules, self._name_of)
        if self._name_of(value) or type(value) not in (list, dict, set):
            return source
        if len(source) > _LONGEST_LINE:
            raise InexpressibleError
        name = self._keep(value)
        self.lines.append(("step", f"{name} = {source}"))
        return name

    def _looks_at(self, name: str) -> list[str]:
        value = self._variables[name]
        if type(value) in (list, dict, set) or fields_of_record(value):
            return [name]
        return [f"{name}.{each}" for each in dir(value) if each in self._attributes]

    def _keep(self, value: object) -> str:
        stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(value).__name__).lower()
        name = f"{stem if stem.isidentifier() else 'value'}_{len(self._variables) + 1}"
        self._variables[name] = value
        return name

    def _name_of(self, value: object) -> str | None:
        return next((name for name, each in self._variables.items() if each is value), None)


def _has_base(kind: type, name: str) -> bool:
    return any(base.__name__ == name for base in kind.__mro__)
