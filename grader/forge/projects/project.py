"""Tells a project's code from its tests, and both from what a lesson does not need."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from grader.core.bugs.annotations import read_annotations
from grader.core.checks.check_files import TEST_FUNCTION, is_check_file
from grader.core.checks.pytest_settings import PytestSettings, settings_in
from grader.core.files import SOURCE_FOLDER, Files
from grader.core.lessons.lesson import SPARE_README
from grader.core.lessons.requirements import import_name
from grader.forge.projects.file_tree import FileTree
from grader.forge.projects.packaging_files import Packaging

_TEST_FOLDER = re.compile(r"(?:\w+_)?(?:unit_?)?tests?|tests?_\w+")
_IN_A_TEST_FOLDER = re.compile(r"(?:.*/)?tests?/.*\.py")
_TOP_TEST_FOLDERS = ("testing", "spec", "specs", "checks")
_CODE_FOLDERS = (SOURCE_FOLDER, "lib", "python", "source")
_BESIDE_THE_CODE = re.compile(
    r"docs?|documentation|examples?|samples?|demos?|bench(?:marks?)?|scripts?|tools?|misc|ci"
)
_TOOL_SCRIPTS = ("noxfile.py", "tasks.py", "fabfile.py", "versioneer.py", "dodo.py")
# A changelog may state the very fix.
_CHANGELOG = re.compile(
    r"(?:.*/)?(?:change(?:s|log)|history|news|releases?|release.?notes|whats.?new)"
    r"(?:\.(?:md|rst|txt))?|(?:.*/)?(?:changelog\.d|changes|newsfragments)/.*\.(?:md|rst|txt)",
    re.IGNORECASE,
)
_TAKEN = re.compile(r"(?i:lesson\.(?:md|toml)|starter|sealed|hidden|my_tests)(?:/.*)?")
_LARGEST_AT_THE_TOP = 200_000
_LARGEST_FILE = 5_000_000


@dataclass(frozen=True)
class Project:
    packaging: Packaging
    code: Files
    tests: Files
    """With their helpers and data."""
    test_files: tuple[str, ...]
    pythonpath: tuple[str, ...]
    """What its lesson must add to the import path."""
    runs_doctests: bool


def find_project(tree: FileTree) -> Project:
    settings = settings_in(tree)
    names = [name for name in tree if _is_wanted(name, tree)]
    test_files = [name for name in names if _is_test_file(name, tree, settings)] or [
        name
        for name in names
        if _IN_A_TEST_FOLDER.fullmatch(name) and TEST_FUNCTION.search(tree.text(name))
    ]
    test_files = [n for n in test_files if not _BESIDE_THE_CODE.fullmatch(n.partition("/")[0])]
    test_folders = _test_folders(names, set(test_files))
    tests = {*test_files, *(n for n in names if n.startswith(test_folders) or n == "conftest.py")}
    tests_text = "\n".join(_python(tests, tree))
    tools = [name for name in _TOOL_SCRIPTS if not _names(tests_text, name.removesuffix(".py"))]
    rest = [name for name in names if name not in tests and name not in ("setup.py", *tools)]
    code_folders = [
        folder
        for folder in dict.fromkeys([*_CODE_FOLDERS, *settings.pythonpath])
        if f"{folder}/__init__.py" not in tree
        and any(name.startswith(f"{folder}/") and name.endswith(".py") for name in rest)
    ]
    kept = _code_among(rest, code_folders, tests_text, tree)
    tests |= {n for n in kept if n.endswith("conftest.py") or n in ("pytest.ini", "pytest.toml")}

    packaging = Packaging(tree)
    code = {name: tree[name] for name in kept if name not in tests and not is_check_file(name)}
    runs_doctests = settings.runs_doctests or "--doctest-modules" in tree.text("tox.ini")
    in_testpaths = [name for name in test_files if _is_under(name, settings.testpaths)]
    return Project(
        packaging,
        # A comment of the project's own that reads like an annotation would be taken for one.
        read_annotations(_built_files(packaging, code, tree) | code, Path()).stripped,
        {name: tree[name] for name in sorted(tests)},
        tuple(in_testpaths or test_files),
        tuple(f for f in code_folders if f != SOURCE_FOLDER and f not in settings.pythonpath),
        runs_doctests
        and (not settings.testpaths or any(_is_under(n, settings.testpaths) for n in code)),
    )


def _is_wanted(name: str, tree: FileTree) -> bool:
    is_at_the_top = "/" not in name and not name.endswith(".py")
    is_ours = name.casefold() == SPARE_README.casefold() or _TAKEN.fullmatch(name)
    return (
        tree.size(name) <= (_LARGEST_AT_THE_TOP if is_at_the_top else _LARGEST_FILE)
        and not (is_ours or _CHANGELOG.fullmatch(name))
        and not (is_at_the_top and name.endswith(".lock"))
    )


def _is_test_file(name: str, tree: FileTree, settings: PytestSettings) -> bool:
    base = name.rpartition("/")[2]
    patterns = settings.values.get("python_files", "").split()
    if is_check_file(name):
        return True
    is_named_so = base in ("test.py", "tests.py") or base.endswith("_tests.py")
    is_named_so |= base.endswith(".py") and any(fnmatch(base, each) for each in patterns)
    is_named_so |= bool(re.fullmatch(r"(?:.*/)?tests?/test\w*\.py", name))
    return is_named_so and bool(TEST_FUNCTION.search(tree.text(name)))


def _test_folders(names: list[str], test_files: set[str]) -> tuple[str, ...]:
    """Those that are named for tests and hold some. A library may have a `test` of its own."""
    found = set()
    for name in names:
        folders = name.split("/")[:-1]
        for depth, folder in enumerate(folders):
            is_named_so = _TEST_FOLDER.fullmatch(folder) or (
                not depth and folder in _TOP_TEST_FOLDERS
            )
            is_data = not depth and not name.endswith(".py")
            if is_named_so and (is_data or name in test_files):
                found.add("/".join(folders[: depth + 1]) + "/")
    return tuple(each for each in found if not _BESIDE_THE_CODE.fullmatch(each.partition("/")[0]))


def _code_among(names: list[str], code_folders: list[str], tests: str, tree: FileTree) -> list[str]:
    """The files at the top, the packages, and the folders that those or the tests name."""
    folders = {name.partition("/")[0] for name in names if "/" in name}
    aside = set(filter(_BESIDE_THE_CODE.fullmatch, folders))
    kept = {folder for folder in folders - aside if f"{folder}/__init__.py" in tree}
    kept |= {folder.partition("/")[0] for folder in code_folders}
    kept |= {folder for folder in folders - kept if _names(tests, folder)}
    code = "\n".join(_python((n for n in names if "/" not in n or n.split("/")[0] in kept), tree))
    kept |= {folder for folder in folders - kept - aside if _names(code, folder)}
    return [name for name in names if "/" not in name or name.partition("/")[0] in kept]


def _names(text: str, folder: str) -> bool:
    name = re.escape(folder)
    return folder in text and bool(
        re.search(rf"""^[ \t]*(?:from|import) {name}\b|["'/]{name}["'/]""", text, re.MULTILINE)
    )


def _python(names: Iterable[str], tree: FileTree) -> list[str]:
    return [tree.text(name) for name in names if name.endswith(".py")]


def _is_under(name: str, places: Iterable[str]) -> bool:
    return any(place == "." or f"{name}/".startswith(f"{place}/") for place in places)


def _built_files(packaging: Packaging, code: Files, tree: FileTree) -> dict[str, bytes]:
    """Stand-ins for what building and installing it would add, as it may ask for its version."""
    version = packaging.version
    numbers = tuple(map(int, re.findall(r"\d+", version)[:3]))
    module = f'__version__ = version = "{version}"\n__version_tuple__ = version_tuple = {numbers}\n'
    files = {
        name: module.encode()
        for name in packaging.version_files
        if name.rpartition("/")[0] in tree.folders
    }
    asks = any(
        re.search(rb"importlib.metadata|import metadata|pkg_resources", d) for d in code.values()
    )
    if asks and re.fullmatch(r"\w[\w.-]*", name := packaging.name):
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        files[f"{import_name(name)}.dist-info/METADATA"] = about.encode()
    return files
