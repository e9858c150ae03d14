"""The tests that a learner writes in a case, and the file that they start from."""

import ast
import contextlib
from collections.abc import Collection, Mapping
from dataclasses import replace

from grader.core.checks.check_files import checks_without_imports, is_check_file
from grader.core.checks.new_files import MOST_NEW_FILES, is_plain_path
from grader.core.checks.sealed import SEALED
from grader.core.checks.submission import MOST_FILE_BYTES
from grader.core.checks.suite import Suite
from grader.core.files import Files, normalised, python_sources
from grader.core.text import syntax
from grader.core.text.charsets import decode
from grader.core.text.language import tr

MY_TESTS = "my_tests/"
FIRST_TEST = f"{MY_TESTS}test_report.py"


def own_test_names(names: Collection[str]) -> list[str]:
    """Those of an answer's `names` that belong to the learner's tests."""
    own = (name for name in names if name.startswith(MY_TESTS) and is_plain_path(name))
    return sorted(own, key=lambda name: (not name.endswith(".py"), name))[:MOST_NEW_FILES]


def own_tests(files: Files) -> dict[str, bytes]:
    """The learner's tests among `files`, by their names inside their folder."""
    return {
        name.removeprefix(MY_TESTS): normalised(name, files[name])
        for name in own_test_names(files)
        if len(files[name]) <= MOST_FILE_BYTES and not is_blank(name, files[name])
    }


def suite_of_tests(tests: Files, checks: Suite, versions: Mapping[int, Files]) -> Suite:
    """The learner's `tests`, under the limits of the lesson's `checks`."""
    starter = checks.starter
    code = [
        name
        for name in starter
        if name.endswith(".py")
        or any(files[name] != versions[0][name] for files in versions.values())
    ]
    # The project's own way of naming and choosing tests must not hide the learner's.
    values = {
        key: value
        for key, value in checks.settings.values.items()
        if not key.startswith(("python_", "addopts", "usefixtures"))
    }
    return replace(
        checks,
        checks=tests,
        without_imports=(
            [] if checks.is_project else checks_without_imports(tests, starter, checks.pythonpath)
        ),
        forbid=(),
        collect_ahead=False,
        served={},
        control="",
        sealed_prefix=SEALED,
        unreadable=tuple(code),
        in_place=False,
        select=(),
        deselect=(),
        settings=replace(checks.settings, values=values),
    )


def with_test_data(files: Files, tests: Files) -> Files:
    """`files`, and the tests' data files at the paths that they have in the learner's folder."""
    return {**files, **{MY_TESTS + n: data for n, data in tests.items() if not n.endswith(".py")}}


def helpers_of_shown_tests(shown: Files, checks: Suite) -> Files:
    """What lies beside a project's own tests, for the learner's tests to use too."""
    return {
        name: data
        for name, data in shown.items()
        if checks.in_place and not is_check_file(name) and not name.endswith("conftest.py")
    }


def first_test(
    starter: Files, solution: Files, modules: Mapping[str, str], lists_names: bool
) -> bytes:
    """A test to fill in, which imports `modules`, given by file.

    With `lists_names`, it imports from them what both the starter and the solution offer.
    """
    fixed, imports, taken = python_sources(solution), [], set[str]()
    for file, module in modules.items():
        source = decode(starter[file]).text if lists_names else ""
        if not module.replace(".", "_").isidentifier() or module.endswith("__main__"):
            continue
        names = _public_definitions(source) & _public_definitions(fixed.get(file, source))
        names, taken = names - taken, taken | names
        listed = ", ".join(sorted(names))
        imports.append(f"from {module} import {listed}" if names else f"import {module}")
    lines = [
        "# " + tr("A test counts when it fails because of a bug, and passes on correct code."),
        "# " + tr("Add as many as you like, here or in other test_*.py files of this folder."),
        "",
        *imports,
        "",
        "",
        "def test_the_report():",
        "    # " + tr("Do what the report describes, and assert what should happen."),
        "    pass",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def is_blank(name: str, data: bytes) -> bool:
    """Whether this is the test to fill in, with nothing filled in."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        if name == FIRST_TEST:
            return all(map(_does_nothing, syntax.parse(decode(data).text).body))
    return False


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        return node.name == "test_the_report" and all(map(_does_nothing, node.body))
    return isinstance(node, ast.Import | ast.ImportFrom | ast.Pass)


def _public_definitions(source: str) -> set[str]:
    with contextlib.suppress(SyntaxError, ValueError):
        kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
        names = (node.name for node in syntax.parse(source).body if isinstance(node, kinds))
        return {name for name in names if not name.lower().startswith(("_", "test"))}
    return set()
