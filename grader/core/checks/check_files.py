"""Which files hold checks, and which get the learner's public names without importing them."""

import ast
import builtins
import re
from collections.abc import Collection, Iterable

from grader.core.files import Files, python_sources, top_level_modules
from grader.core.modules import importable
from grader.core.text import syntax
from grader.core.text.imports import imported_modules

DOCTEST_SUFFIX = ".doctest"
TEST_FUNCTION = re.compile(r"^[ \t]*(?:async )?def test", re.MULTILINE)
_RUN_A_SCRIPT = {"runpy", "subprocess"}


def checks_without_imports(
    checks: Files, learner_files: Collection[str], pythonpath: Iterable[str] = ()
) -> list[str]:
    roots = top_level_modules(learner_files)
    roots |= {module.partition(".")[0] for module in importable(learner_files, pythonpath)}
    return [
        name
        for name, source in python_sources(checks).items()
        if is_check_file(name)
        and roots.isdisjoint(module.partition(".")[0] for module in imported_modules(source))
        and not _only_runs_a_script(source)
    ]


def is_check_file(name: str) -> bool:
    base = name.rpartition("/")[2]
    return base.endswith("_test.py") or (base.startswith("test_") and base.endswith(".py"))


def is_transcript(name: str) -> bool:
    # Notepad adds its own ending.
    return name.endswith((".transcript", ".transcript.txt"))


def is_doctest_file(name: str) -> bool:
    return name.endswith(DOCTEST_SUFFIX)


def holds_checks(name: str) -> bool:
    """Whether it is a file of checks, in any form."""
    return is_check_file(name) or is_transcript(name) or is_doctest_file(name)


def decides_a_verdict(name: str) -> bool:
    """Whether it is a file of checks or of their fixtures, and not one of data or helpers."""
    return holds_checks(name) or name.rpartition("/")[2] == "conftest.py"


def _only_runs_a_script(source: str) -> bool:
    """Whether it starts the code itself and borrows no name: importing a script would run it."""
    if _RUN_A_SCRIPT.isdisjoint(imported_modules(source)):
        return False
    read, bound = set(), {"__file__", *vars(builtins)}
    for node in ast.walk(syntax.parse(source)):
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                read.add(name)
            case ast.Name(id=name) | ast.arg(arg=name):
                bound.add(name)
            case ast.alias(name=name, asname=alias):
                bound.add(alias or name.partition(".")[0])
            case _:
                bound.add(getattr(node, "name", ""))
    return read <= bound
