"""Makes a lesson's content from an author's own buggy file, fixed file and tests."""

import ast
import contextlib
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.authoring.fairness import FairnessProof
from grader.core.bugs.annotations import read_annotations
from grader.core.bugs.variants import Change, split_into_bugs
from grader.core.checks.check_files import is_check_file
from grader.core.files import Files, normalised, python_sources, write_files
from grader.core.lessons.reader import read_lesson
from grader.core.text import syntax
from grader.core.text.charsets import decode, encode_source, split_lines
from grader.core.text.imports import imported_modules
from grader.runner.runner import Runner

_STORY = """\
Tell the story here: who met which symptom?

## Debrief

Explain the fixes here. Learners see this only with the solution.
"""
# With two hints each, more would cost more than the lesson pays.
_MOST_BUGS = 6


def adopt(buggy: Path, fixed: Path, tests: Sequence[Path]) -> dict[str, bytes]:
    """A lesson's files, from an author's buggy file, fixed file and tests.

    Unless the author has marked the bugs, each function that differs becomes one.
    """
    checks = read_checks(tests)
    name = _module_file(checks, [buggy.stem, fixed.stem])
    starter, solution = (normalised(name, path.read_bytes()) for path in (buggy, fixed))
    content = {"lesson.md": _STORY.encode(), f"solution/{name}": solution}
    content |= {f"checks/{file}": data for file, data in checks.items()}

    annotations = read_annotations({name: starter}, buggy.parent)
    if annotations.stripped[name] != starter:
        return {**content, f"starter/{name}": starter}
    source = decode(starter).text
    changes = split_into_bugs({name: starter}, {name: solution}, annotations.bugs).changes
    places = {change: _function_at(source, change) for change in changes}
    apart = {**content, f"starter/{name}": _annotated(source, places, as_one=False)}
    if 1 < len(set(places.values())) <= _MOST_BUGS and _is_fair(apart):
        return apart
    return {**content, f"starter/{name}": _annotated(source, places, as_one=True)}


def read_checks(tests: Sequence[Path]) -> dict[str, bytes]:
    """Read the tests, under names by which pytest will find them in checks/."""
    checks = {}
    for path in tests:
        name, data = path.name, normalised(path.name, path.read_bytes())
        if name.endswith(".py") and not is_check_file(name) and b"def test" in data:
            name = f"test_{name}"
        checks[name] = data
    return checks


def _module_file(checks: Files, stems: list[str]) -> str:
    """The name by which the tests import the code."""
    sources = python_sources(checks)
    imported = {name for source in sources.values() for name in imported_modules(source)}
    known = {*sys.stdlib_module_names, "pytest", *(name.removesuffix(".py") for name in checks)}
    unknown = sorted(name for name in imported if name.partition(".")[0] not in known)
    related = [name for name in unknown if any(name in stem for stem in stems)]
    named = [stem for stem in stems if stem in imported]
    return (named or related or (unknown if len(unknown) == 1 else stems))[0] + ".py"


def _function_at(source: str, change: Change) -> str:
    # Missing code at the end of a function has the line after it.
    is_missing_inside = not change.buggy and change.fixed[:1].isspace()
    line = change.line - 1 if is_missing_inside else change.line
    found = ""
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(syntax.parse(source)):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                found = node.name if node.lineno <= line <= (node.end_lineno or 0) else found
    return found


def _annotated(source: str, places: Mapping[Change, str], as_one: bool) -> bytes:
    lines = split_lines(source if source.endswith("\n") else source + "\n")
    functions = list(dict.fromkeys(places.values()))
    notes: dict[int, list[str]] = {}
    described = set()
    for change, function in places.items():
        number = 1 if as_one else functions.index(function) + 1
        code = change.buggy or change.fixed
        margin = code[: len(code) - len(code.lstrip(" \t"))]
        where = f"{function}()" if function else "the code outside the functions"
        note = [f"# BUG {number}"]
        if number not in described:
            described.add(number)
            line = change.buggy.strip().partition("\n")[0]
            note = [
                f"# BUG {number}: a mistake in {where}",
                f"# hint: -5 xp Look at {where}.",
                f"# hint: -10 xp Look at this line: {line}"
                if line
                else "# hint: -10 xp A step is missing.",
            ]
        notes.setdefault(change.line - 1, []).extend(f"{margin}{text}\n" for text in note)
    for position in sorted(notes, reverse=True):
        # Against one of the author's comments, the annotation would take that with it.
        follows_comment = position > 0 and lines[position - 1].lstrip().startswith("#")
        gap = ["\n"] if follows_comment else []
        lines[position:position] = gap + notes[position]
    return encode_source("".join(lines))


def _is_fair(content: Files) -> bool:
    with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch, Runner() as runner:
        write_files(Path(scratch), {**content, "lesson.toml": b'id = "trial"\ntitle = "Trial"\n'})
        lesson, problems = read_lesson(Path(scratch))
        return not problems and not any(FairnessProof(lesson, runner).problems())
