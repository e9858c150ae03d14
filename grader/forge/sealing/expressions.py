"""Writes a value as Python source that makes it again."""

import dataclasses
import datetime
import enum
import math
from collections.abc import Callable, Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any

IMPORTS = {
    "datetime.": "import datetime",
    "Decimal(": "from decimal import Decimal",
    "Fraction(": "from fractions import Fraction",
}
"""What an expression that holds each text needs."""

_BY_REPR = (bool, int, str, bytes, type(None), Decimal, Fraction, datetime.date, datetime.timedelta)
_DEEPEST = 8


class InexpressibleError(Exception):
    pass


def expression_for(
    value: object, modules: Collection[str], name_of: Callable[[object], str | None] | None = None
) -> str:
    """`modules` are the lesson's. `name_of` gives the variable that already holds a value."""

    def written(value: Any, depth: int) -> str:
        if name := name_of and name_of(value):
            return name
        kind = type(value)
        if depth > _DEEPEST:
            raise InexpressibleError
        if kind in _BY_REPR or (kind is float and math.isfinite(value)) or _is_plain_time(value):
            return repr(value)
        is_public = kind.__module__ in modules and kind.__qualname__.isidentifier()
        if isinstance(value, enum.Enum) and is_public and str(value.name).isidentifier():
            return f"{kind.__module__}.{kind.__qualname__}.{value.name}"
        if isinstance(value, dict) and kind.__module__ in ("builtins", "collections"):
            pairs = (f"{written(k, depth + 1)}: {written(v, depth + 1)}" for k, v in value.items())
            return f"{{{', '.join(pairs)}}}"
        if is_public and (fields := fields_of_record(value)):
            parts = [written(getattr(value, name), depth + 1) for name in fields]
            return f"{kind.__module__}.{kind.__qualname__}({', '.join(parts)})"
        if kind not in (list, tuple, set, frozenset):
            raise InexpressibleError
        return _collection(kind, [written(each, depth + 1) for each in value])

    return written(value, 0)


def fields_of_record(value: Any) -> list[str]:
    """For a named tuple or a frozen dataclass. Other objects hold what is the code's own affair."""
    if isinstance(value, tuple):
        return list(getattr(value, "_fields", ()))
    settings = getattr(type(value), "__dataclass_params__", None)
    fields = dataclasses.fields(value) if settings and settings.frozen and settings.eq else ()
    are_plain = all(each.init and not each.kw_only and each.name[0] != "_" for each in fields)
    return [each.name for each in fields] if are_plain else []


def _is_plain_time(value: Any) -> bool:
    is_time = type(value) in (datetime.datetime, datetime.time)
    return is_time and (value.tzinfo is None or type(value.tzinfo) is datetime.timezone)


def _collection(kind: type, parts: list[str]) -> str:
    if kind is list:
        return f"[{', '.join(parts)}]"
    if kind is tuple:
        return f"({', '.join(parts)}{',' * (len(parts) == 1)})"
    members = f"{{{', '.join(sorted(parts))}}}" if parts else "set()"
    return members if kind is set else f"frozenset({members})"
