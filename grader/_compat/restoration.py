"""Gives a module, and the classes in it, the names that they had when they were released."""

from __future__ import annotations

from importlib import import_module
from types import FunctionType, ModuleType

from grader._compat.moves import MEMBERS, MODULES, NAMES, PARAMETERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def restore(module: ModuleType) -> None:
    short = module.__name__.removeprefix("grader.")
    for class_name, members in MEMBERS.get(short, {}).items():
        for name, successor in members.items():
            setattr(getattr(module, class_name), name, _Member(successor))

    def look_up(name: str) -> object:
        value = vars(module)[name] = _released_name(short, name)
        return value

    if short in MODULES or short in NAMES:
        vars(module)["__getattr__"] = look_up


def _released_name(module: str, name: str) -> object:
    moved_names = NAMES.get(module, {})
    if name in moved_names:
        return _resolve(moved_names[name])
    if module in MODULES and (name == "__all__" or not name.startswith("__")):
        home = vars(import_module(f"grader.{MODULES[module]}"))
        # A submodule is for the import system to find, under its released path.
        offered = {each for each, value in home.items() if not isinstance(value, ModuleType)}
        if name == "__all__":
            return sorted(each for each in {*moved_names, *offered} if not each.startswith("_"))
        if name in offered:
            return _with_released_parameters(home[name], PARAMETERS.get(module, {}))
    raise AttributeError(f"module 'grader.{module}' has no attribute {name!r}")


def _resolve(address: str) -> Any:
    module, _, name = address.partition(":")
    return getattr(import_module(f"grader.{module}"), name)


def _with_released_parameters(value: object, released: dict[str, str]) -> object:
    """`value`, or a wrapper of it if it is a function with a parameter that has been renamed."""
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
    return wrapper


class _Member:
    """A released member of a class. Its successor is another member, or is in `retired.py`."""

    def __init__(self, successor: str) -> None:
        self._successor = successor

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if ":" in self._successor:
            return _resolve(self._successor).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self._successor)
