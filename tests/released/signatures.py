"""Describes a module's public names, so that two releases can be compared.

Run from a checkout of a release, it prints the content of that release's names.json.
"""

import ast
import importlib
import inspect
import json
import sys
from pathlib import Path

NOT_PROMISED = ("grader.cli.", "grader.publishing.page.", "grader.__main__.")


def parameters(function):
    """Each as in a signature, with `=` for a default: `("a", "b=", "*", "c=")`."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    written = str(inspect.Signature(bare))[1:-1].replace("=0", "=")
    return written.split(", ") if written else []


def describe(thing):
    """A function's parameters; a class's public members, with their own; else None."""
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return parameters(thing)
    if not inspect.isclass(thing):
        return None
    names = [name for name in vars(thing) if not name.startswith("_")]
    members = {name: describe(getattr(thing, name)) for name in names}
    for constructor in ("__init__", "__new__"):
        if inspect.isfunction(getattr(thing, constructor)):
            members[constructor] = parameters(getattr(thing, constructor))
    return members


def defined_in(path):
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def public_names():
    found = {}
    for path in sorted(Path("grader").rglob("*.py")):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if not f"{name}.".startswith(NOT_PROMISED):
            module = importlib.import_module(name)
            names = getattr(module, "__all__", None) or defined_in(path)
            found[name] = {n: describe(getattr(module, n)) for n in names if n[0] != "_"}
    return found


if __name__ == "__main__":
    sys.path.insert(0, "")
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in public_names().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
