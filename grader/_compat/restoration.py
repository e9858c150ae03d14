"""Gives a module, and the classes in it, the names that they had when they were released."""

from __future__ import annotations

from importlib import import_module
from types import FunctionType, ModuleType

from grader._compat.moves import MEMBERS, MODULES, NAMES, PACKAGES, PARAMETERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def restore(module: ModuleType) -> None:
    short = module.__name__.removeprefix("grader.")
    for class_name, members in MEMBERS.get(short, {}).items():
        for name, successor in members.items():
            setattr(getattr(module, class_name), name, _Member(successor))

    def look_up(name: str) -> object:
        if name == "__all__":
            return [each for each in all_names() if not each.startswith("_")]
        value = vars(module)[name] = _released_name(short, name)
        return value

    def all_names() -> list[str]:
        return sorted({*vars(module), *NAMES.get(short, ()), *_in_new_home(short)})

    if short in MODULES or short in PACKAGES or short in NAMES:
        vars(module).update(__getattr__=look_up, __dir__=all_names)


def _released_name(module: str, name: str) -> object:
    if name in NAMES.get(module, {}):
        return _resolve(NAMES[module][name])
    if f"{module}.{name}" in MODULES:
        return import_module(f"grader.{module}.{name}")
    if not name.startswith("__") and name in (moved := _in_new_home(module)):
        return _with_released_parameters(moved[name], module)
    raise AttributeError(f"module 'grader.{module}' has no attribute {name!r}")


def _in_new_home(module: str) -> dict[str, object]:
    """What the module that took this one's place holds, apart from other modules."""
    home = vars(import_module(f"grader.{MODULES[module]}")) if module in MODULES else {}
    return {name: value for name, value in home.items() if not isinstance(value, ModuleType)}


def _resolve(address: str) -> Any:
    module, _, name = address.partition(":")
    return getattr(import_module(f"grader.{module}"), name)


def _with_released_parameters(value: object, module: str) -> object:
    """`value`, or a wrapper of it if it is a function with a parameter that has been renamed."""
    released = PARAMETERS.get(module, {})
    if not isinstance(value, FunctionType) or not released:
        return value
    import functools
    import inspect

    signature = inspect.signature(value)
    if released.keys().isdisjoint(signature.parameters):
        return value
    current = {old: new for new, old in released.items()}

    @functools.wraps(value)
    def wrapper(*arguments: object, **named: object) -> object:
        return value(*arguments, **{current.get(name, name): each for name, each in named.items()})

    parameters = [
        each.replace(name=released.get(name, name)) for name, each in signature.parameters.items()
    ]
    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    # pickle finds a function again by its module and name.
    wrapper.__module__ = f"grader.{module}"
    return wrapper


class _Member:
    """A released member of a class. Its successor is another member, or is in `retired.py`."""

    def __init__(self, successor: str) -> None:
        self._successor = successor

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if ":" in self._successor:
            return _resolve(self._successor).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self._successor)
