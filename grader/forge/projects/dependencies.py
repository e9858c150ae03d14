"""Works out which packages a project's code and tests need.

A name that is merely imported is never downloaded: under that name there may be anything.
"""

import contextlib
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from grader.core.files import Files, python_sources
from grader.core.lessons.requirements import import_name
from grader.core.text.imports import roughly_imported
from grader.forge.projects.packaging_files import Packaging

# Older projects often name these only in the settings of a service.
_TEST_TOOLS = ("mock", "six", "nose", "freezegun", "hypothesis", "pytz")
_IMPORTED_AS = {
    "attrs": "attr",
    "beautifulsoup4": "bs4",
    "pillow": "pil",
    "scikit-learn": "sklearn",
    "setuptools": "pkg_resources",
}
# Each would take the place of a newer module of Python's own, or is bugkata's to provide.
_NEVER = {"enum34", "futures", "ordereddict", "unittest2", "pytest", "python", "pip", "wheel"}
# What shows that the tests use a plugin. The others only report, or change the order.
_SIGNS_OF_PLUGINS = {
    "pytest-asyncio": r"mark\.asyncio|pytest_asyncio|async def test",
    "pytest-trio": r"mark\.trio",
    "anyio": r"mark\.anyio|anyio_backend",
    "pytest-mock": r"\bmocker\b",
    "pytest-freezer": r"\bfreezer\b|mark\.freeze_time",
    "pytest-freezegun": r"\bfreezer\b|mark\.freeze_time",
    "pytest-django": r"django_db|DJANGO_SETTINGS_MODULE",
    "pytest-datadir": r"\b(?:shared_)?datadir\b",
    "pytest-httpx": r"\bhttpx_mock\b",
    "pytest-aiohttp": r"\baiohttp_(?:client|server)\b",
    "pyfakefs": r"[(,] ?fs[,):]",
    "requests-mock": r"\brequests_mock\b",
    "syrupy": r"== snapshot\b",
}
_TOX_FACTOR = re.compile(r"^[\w{},!-]+:\s+")
_AT_THE_MARGIN = re.compile(r"^(?:import|from) .*", re.MULTILINE)


def requirements_of(
    packaging: Packaging, code: Files, tests: Files, also_imported: Iterable[str] = ()
) -> tuple[str, ...]:
    """Those that it is installed with, and those of the others that it cannot load without."""
    tests_text = "\n".join(python_sources(tests).values())
    everything = "\n".join([*python_sources(code).values(), tests_text])
    # An indented import is as a rule optional.
    modules = {*roughly_imported("\n".join(_AT_THE_MARGIN.findall(everything))), *also_imported}
    # But a test may pass here on a package that bugkata happens to have, and fail elsewhere.
    modules |= {
        name for name in roughly_imported(tests_text) if name.partition(".")[0] in _installed()
    }
    own = {part.removesuffix(".py") for name in (*code, *tests) for part in name.split("/")[:2]}
    imported = {module.partition(".")[0] for module in modules}
    imported -= {*sys.stdlib_module_names, *own, "pytest", "_pytest", "py"}
    wanted = {name.lower() for name in imported}

    found = {canonicalize_name(each.name): _written(each) for each in _parsed(packaging.needed)}
    for each in _parsed([*packaging.mentioned, *_TEST_TOOLS]):
        name = canonicalize_name(each.name)
        is_used = name in _SIGNS_OF_PLUGINS and re.search(_SIGNS_OF_PLUGINS[name], tests_text)
        # The versions that developers pin for themselves soon stop installing.
        if is_used or not wanted.isdisjoint(_import_names(name)):
            found.setdefault(name, each.name)
    provided = {module for name in found for module in _import_names(name)}
    for module in sorted(name for name in imported if name.lower() not in provided):
        for installed in _installed().get(module, [])[:1]:
            found.setdefault(canonicalize_name(installed), installed)
    found.pop(canonicalize_name(packaging.name), None)
    return tuple(sorted(found.values()))


def _parsed(lines: Iterable[str]) -> Iterator[Requirement]:
    """Those that name a package of an index, and that apply to this Python."""
    for line in lines:
        with contextlib.suppress(InvalidRequirement, ValueError, KeyError):
            each = Requirement(_TOX_FACTOR.sub("", line.partition("#")[0].strip(" \t\\")))
            name = canonicalize_name(each.name)
            is_ours = name in _NEVER or import_name(name) in sys.stdlib_module_names
            if not (is_ours or each.url) and (not each.marker or each.marker.evaluate()):
                yield each


def _written(requirement: Requirement) -> str:
    extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
    return f"{requirement.name}{extras}{requirement.specifier}"


def _import_names(name: str) -> set[str]:
    plain = import_name(name)
    short = re.sub(r"^(?:python_|py_?)|_(?:python|py|binary)$", "", plain)
    return {plain, short, plain.replace("_", ""), _IMPORTED_AS.get(name, plain)}


@cache
def _installed() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()
