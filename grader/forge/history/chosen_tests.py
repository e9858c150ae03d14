"""Chooses the tests of a mined lesson: those that the commit changed, then those around the fix.

A project's whole suite may take a minute, and proving one lesson runs its tests a dozen times.
"""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from grader.core.checks.check_files import is_doctest_file
from grader.core.checks.docstring_examples import read_sections
from grader.core.files import Files
from grader.core.text.charsets import decode

_MOST_TESTS = 120
_BEGINNING = re.compile(
    r"^(?:@|(?:async +)?def +(\w+)|class +(\w+)|(\w+) *(?::.*)?=)", re.MULTILINE
)
_TEST = re.compile(r"def test")


class _Part(NamedTuple):
    """A function, a class or a variable at the top of a file of tests."""

    file: str
    name: str
    text: str
    may_be_a_test: bool


class ChosenTests(NamedTuple):
    select: tuple[str, ...]
    files: dict[str, bytes]
    """Theirs, with every helper and data file."""
    changed_text: str
    """The source of those that the commit changed."""


def choose_tests(
    tests: Files, test_files: Collection[str], earlier: Files, names: Collection[str]
) -> ChosenTests:
    """`earlier` are the tests before the commit. `names` are those of the code that it changed."""
    by_file = {file: _parts(file, tests[file]) for file in test_files}
    parts = [part for own in by_file.values() for part in own]
    touched = {name for name in tests if tests[name] != earlier.get(name)}
    helpers = [p for name in sorted(touched - by_file.keys()) for p in _parts(name, tests[name])]
    old = {part.text for name in touched for part in _parts(name, earlier.get(name, b""))}
    changed = [p for p in (*parts, *helpers) if p.file in touched and p.text not in old]
    leads = {part.name for part in changed} | {name.rpartition("/")[2] for name in touched}

    def remoteness(part: _Part) -> int:
        words = set(re.findall(r"\w+(?:\.\w+$)?", part.text))
        reasons = (
            part in changed,
            not leads.isdisjoint(words) or any("." in lead and lead in part.text for lead in leads),
            not words.isdisjoint(names),
            part.file in touched,
            True,
        )
        return reasons.index(True)

    candidates = [part for part in parts if part.may_be_a_test]
    chosen, count = set(), 0
    for distance, _, part in sorted((remoteness(p), n, p) for n, p in enumerate(candidates)):
        if not distance or count < _MOST_TESTS:
            chosen.add(part)
            count += len(_TEST.findall(part.text)) or 1
    select: list[str] = []
    for file in test_files:
        own = [part for part in by_file[file] if part.may_be_a_test]
        ids = [f"{file}::{part.name}" for part in own if part in chosen]
        select += [file] if len(ids) == len(own) and (own or file in touched) else ids
    changed_text = "".join(part.text for part in changed)
    return ChosenTests(tuple(dict.fromkeys(select)), _needed(tests, by_file, select), changed_text)


def text_of(check: str, tests: Mapping[str, bytes]) -> str:
    """The source of one test, with its decorators."""
    file, *names = check.partition("[")[0].split("::")
    text = _texts_by_name(file, tests.get(file, b"")).get("".join(names[:1]), "")
    if len(names) > 1:
        method = re.search(
            rf"(?ms)^( +)(?:async )?def {re.escape(names[-1])}\b.*?(?=^\1[@da]|\Z)", text
        )
        return method[0] if method else ""
    return text


def _needed(tests: Files, test_files: Collection[str], select: list[str]) -> dict[str, bytes]:
    """Without the files of tests that do not run, unless another imports from them."""
    running = {entry.partition("::")[0] for entry in select}
    kept = {name: tests[name] for name in tests if name in running or name not in test_files}
    while True:
        text = b"\n".join(data for name, data in kept.items() if name.endswith(".py"))
        imports = b"\n".join(re.findall(rb"(?m)^[ \t]*(?:from|import) .*", text)).decode(
            errors="replace"
        )
        words = set(re.findall(r"\w+", imports))
        more = [n for n in test_files if n not in kept and n.rpartition("/")[2][:-3] in words]
        if not more:
            return kept
        kept |= {name: tests[name] for name in more}


@lru_cache(maxsize=16)
def _texts_by_name(file: str, data: bytes) -> dict[str, str]:
    return {part.name: part.text for part in _parts(file, data)}


@lru_cache(maxsize=4096)
def _parts(file: str, data: bytes) -> list[_Part]:
    """Found without parsing, which is slow and fails on old code."""
    text = decode(data).text
    if is_doctest_file(file):
        return [_Part(file, name, examples, True) for name, _, examples in read_sections(text)]
    if not file.endswith(".py"):
        return []
    starts = list(_BEGINNING.finditer(text))
    parts, start = [], None
    for found, following in zip(starts, [*starts[1:], None], strict=False):
        start = found.start() if start is None else start
        if name := found[1] or found[2] or found[3]:
            own = text[start : following.start() if following else None].strip() + "\n"
            is_a_test = bool(found[2]) or name.startswith("test")
            parts.append(_Part(file, name, own, is_a_test))
            start = None
    return parts
