"""Which files that a learner has added are part of their answer: those that it uses.

Whatever else lies in the folder, such as scratch work and their own tests, changes no verdict.
"""

import re
import sys
from collections.abc import Callable, Iterable

from grader.core.files import Files, is_litter, module_name, python_sources, top_level_modules
from grader.core.text.charsets import decode
from grader.core.text.imports import imported_modules
from grader.core.text.scanner import without_comments

MOST_NEW_FILES = 100

# Names may come from a zip or an export, and each is written to disk.
_PLAIN_PATH = re.compile(r"(?:\w[\w -]{0,60}/){0,6}\w[\w .-]{0,80}\.\w{1,10}")
_OURS = ("checks/", "readme.md", "pytest.ini", "conftest.py")
_RUN_THE_CHECKS = {"pytest", "_pytest", "pluggy", "grader"}
# Not the syntax tree: this also finds `import_module("name")`, and works amid a syntax error.
_IMPORT = re.compile(r"^[^\n]*import(?:\\\n|[^\n(])*(?:\([^)]*\))?", re.MULTILINE)


def new_files(
    starter: Files,
    checks: Files,
    answer: Files,
    available: Iterable[str],
    read: Callable[[str], bytes],
) -> dict[str, bytes]:
    """Those of `available` that `answer` imports or names, or that those do in turn."""
    taken = {name.casefold() for name in starter}
    candidates = sorted(name for name in available if _may_be_added(name, taken))
    if not candidates:
        return {}
    lessons_own = _LessonsOwn(starter, checks)
    candidates = [name for name in candidates if not lessons_own.claims(name)]
    found: dict[str, bytes] = {}
    while len(found) < MOST_NEW_FILES:
        text = "\n".join(map(without_comments, python_sources({**answer, **found}).values()))
        imported = set(re.findall(r"\w+", " ".join(_IMPORT.findall(text))))
        imported |= top_level_modules(starter)
        used = [name for name in candidates if _is_used(name, text, imported, read)]
        if not used:
            break
        found |= {name: read(name) for name in used[: MOST_NEW_FILES - len(found)]}
        candidates = [name for name in candidates if name not in found]
    return found


def is_plain_path(name: str) -> bool:
    return bool(_PLAIN_PATH.fullmatch(name)) and not any(map(is_litter, name.split("/")))


def _may_be_added(name: str, taken: set[str]) -> bool:
    folded = name.casefold()
    return is_plain_path(name) and folded not in taken and not folded.startswith(_OURS)


class _LessonsOwn:
    """The modules and data files that the lesson itself uses, which no new file may replace."""

    def __init__(self, starter: Files, checks: Files) -> None:
        sources = [*python_sources(starter).values(), *python_sources(checks).values()]
        self._text = "\n".join(sources)
        imported = {each.partition(".")[0] for text in sources for each in imported_modules(text)}
        self._modules = {*_RUN_THE_CHECKS, *imported, *top_level_modules(checks)}
        # A package of the starter's may gain a module.
        self._modules -= {name.partition("/")[0] for name in starter if "/" in name}

    def claims(self, name: str) -> bool:
        if name.endswith(".py"):
            return module_name(name).partition(".")[0] in self._modules
        # Such a file is most likely what a run by hand has left behind.
        return name.rpartition("/")[2] in self._text


def _is_used(name: str, text: str, imported: set[str], read: Callable[[str], bytes]) -> bool:
    if not name.endswith(".py"):
        base = re.escape(name.rpartition("/")[2])
        return bool(re.search(rf"""["'/\\}}]{base}["']""", text))
    module = module_name(name)
    if not imported.issuperset(module.split(".")):
        return False
    return module not in sys.stdlib_module_names or _supplies(module, decode(read(name)).text, text)


def _supplies(module: str, source: str, text: str) -> bool:
    """Whether `text` means this file by the name of a standard module, and not the standard one."""
    uses = re.findall(rf"from\s+{module}\s+import([^\n]*)|\b{module}\.(\w+)", text)
    wanted = set(re.findall(r"\w+", " ".join(part for use in uses for part in use)))
    defined = re.findall(r"^(?:def |class )?(\w+)\s*[(:=]", source, re.MULTILINE)
    return not wanted.isdisjoint(defined)
