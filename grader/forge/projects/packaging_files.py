"""What a project declares of itself, read without running its `setup.py`."""

import ast
import configparser
import contextlib
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from grader.core.text import syntax
from grader.forge.projects.file_tree import FileTree

_REQUIREMENTS_FILE = re.compile(r"(?:[^/]*/)?[^/]*requirements[^/]*(?:/[^/]*)?\.(?:txt|in)")
_VERSION_FILE = re.compile(
    r"""(?:version[-_]file|write_to)["']?\s*[=:]\s*["']((?:\w[\w-]*/)*\w+\.py)["']"""
)


class Packaging:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree

    @property
    def name(self) -> str:
        return self._declared("name")

    @property
    def version(self) -> str:
        declared = self._declared("version")
        return declared if re.fullmatch(r"\d[\w.]*", declared) else "0.0.0"

    @property
    def licence(self) -> str:
        return self._declared("license") or next(
            _texts(self._toml("project", "license", "text")), ""
        )

    @property
    def version_files(self) -> list[str]:
        """The modules that its build would write."""
        return _VERSION_FILE.findall(
            self._tree.text("pyproject.toml") + self._tree.text("setup.py")
        )

    @property
    def needed(self) -> list[str]:
        """What is installed along with it."""
        poetry = self._toml("tool", "poetry", "dependencies")
        return [
            *_texts(self._toml("project", "dependencies")),
            *(
                name
                for name, terms in (poetry.items() if isinstance(poetry, dict) else ())
                if name != "python" and not _is_conditional(terms)
            ),
            *self._setup_cfg.get("options", {}).get("install_requires", "").split("\n"),
            *_texts(self._setup_py.get("install_requires")),
        ]

    @property
    def mentioned(self) -> list[str]:
        """Every other package that it names: extras, and what its developers use."""
        tables = (("project", "optional-dependencies"), ("dependency-groups",), ("tool", "uv"))
        found = [text for keys in tables for text in _texts(self._toml(*keys))]
        found += _poetry_names(self._toml("tool", "poetry"))
        for key in ("extras_require", "tests_require"):
            found += _texts(self._setup_py.get(key))
        lists = [
            *self._setup_cfg.get("options.extras_require", {}).values(),
            self._setup_cfg.get("options", {}).get("tests_require", ""),
            *(section.get("deps", "") for section in self._ini("tox.ini").values()),
            *(self._tree.text(name) for name in self._tree if _REQUIREMENTS_FILE.fullmatch(name)),
        ]
        return found + [line for text in lists for line in text.split("\n")]

    def _declared(self, key: str) -> str:
        values = (
            self._toml("project", key),
            self._toml("tool", "poetry", key),
            self._setup_cfg.get("metadata", {}).get(key),
            self._setup_py.get(key),
        )
        return next((value.strip() for value in values if value and isinstance(value, str)), "")

    def _toml(self, *keys: str) -> Any:
        found: Any = self._pyproject
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    @cached_property
    def _pyproject(self) -> dict[str, Any]:
        with contextlib.suppress(ValueError, RecursionError):
            return tomllib.loads(self._tree.text("pyproject.toml"))
        return {}

    @cached_property
    def _setup_cfg(self) -> dict[str, dict[str, str]]:
        return self._ini("setup.cfg")

    def _ini(self, name: str) -> dict[str, dict[str, str]]:
        parser = configparser.RawConfigParser(strict=False)
        with contextlib.suppress(configparser.Error):
            parser.read_string(self._tree.text(name))
        return {section: dict(parser.items(section)) for section in parser.sections()}

    @cached_property
    def _setup_py(self) -> dict[str, object]:
        """The arguments of `setup()` that are written out, there or in a variable."""
        try:
            nodes = list(ast.walk(syntax.parse(self._tree.text("setup.py"))))
        except (SyntaxError, ValueError):
            return {}
        variables = {
            ast.unparse(node.targets[0]): node.value
            for node in nodes
            if isinstance(node, ast.Assign)
        }
        calls = [n for n in nodes if isinstance(n, ast.Call) and "setup" in ast.unparse(n.func)]
        found = {}
        for keyword in (each for call in calls for each in call.keywords if each.arg):
            with contextlib.suppress(ValueError, TypeError):
                value = variables.get(ast.unparse(keyword.value), keyword.value)
                found[str(keyword.arg)] = ast.literal_eval(value)
        return found


def _texts(value: object) -> Iterator[str]:
    """The strings in a value, however they are nested."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _is_conditional(terms: object) -> bool:
    """In Poetry's own notation. Such a package counts only if the code imports it."""
    if not isinstance(terms, dict):
        return False
    return bool(terms.get("optional")) or not terms.keys().isdisjoint(("python", "markers"))


def _poetry_names(table: object) -> Iterator[str]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if key.endswith("dependencies") and isinstance(value, dict):
            yield from value
        else:
            yield from _poetry_names(value)
