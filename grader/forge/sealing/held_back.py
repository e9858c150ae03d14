"""Moves some of a bug's checks out of the learner's sight."""

import ast
import itertools
import posixpath
from collections.abc import Collection, Iterator, Sequence

from grader.core.checks.sealed import SEALED, is_sealed
from grader.core.files import Files
from grader.core.text import syntax
from grader.core.text.charsets import decode, encode_source, split_lines
from grader.forge.trials import Planted

_Test = ast.FunctionDef | ast.AsyncFunctionDef


def checks_to_hold_back(bugs: Sequence[Planted], unsealed: Sequence[Planted]) -> set[str]:
    """Of the tests that each `unsealed` bug alone breaks, every second one.

    Where there is only one, it is every second of that test's cases.
    """
    held, shown = set(), set()
    for bug in bugs:
        own = bug.broken.difference(*(other.broken for other in bugs if other is not bug))
        ids = [check.id for check in bug.run.checks if check.id in own and not is_sealed(check.id)]
        tests = list(dict.fromkeys(map(_test_of, ids)))
        shown |= {*ids[:1], *tests[:1]}
        if bug in unsealed:
            held.update(tests[1::2] or ids[1::2])
    return {each for each in held - shown if each == _test_of(each) or _test_of(each) not in held}


def _test_of(check: str) -> str:
    return check.partition("[")[0]


def hold_back(checks: Files, ids: Sequence[str], held: Collection[str]) -> dict[str, bytes]:
    """`checks`, with the `held` ones moved to a sealed copy of their file, which keeps its helpers.

    `ids` are those of all the checks, in order.
    """
    moved = dict(checks)
    for name in sorted({each.partition("::")[0] for each in held} & checks.keys()):
        folder, base = posixpath.split(name)
        twin = SEALED + posixpath.join(folder, f"test_more_{base.removeprefix('test_')}")
        open_copy, sealed_copy = _File(checks[name]), _File(checks[name])
        for id, test in _tests_in(open_copy.tree.body, name):
            are_held = [each in held for each in ids if _test_of(each) == id]
            cases = _cases_of(test)
            if id in held:
                open_copy.remove(test)
            elif any(are_held) and cases and len(cases.elts) == len(are_held):
                open_copy.keep_cases(cases, [not is_held for is_held in are_held])
                sealed_copy.keep_cases(cases, are_held)
            else:
                sealed_copy.remove(test)
        if open_copy.edits and twin not in checks:
            moved[name], moved[twin] = open_copy.edited(), sealed_copy.edited()
    return moved


def _cases_of(test: _Test) -> ast.List | ast.Tuple | None:
    """The cases of a test that is parametrized once, if they are written out."""
    marks = [each for each in test.decorator_list if "parametrize" in ast.unparse(each)]
    match marks:
        case [ast.Call(args=[_, ast.List() | ast.Tuple() as cases], keywords=[])]:
            return cases
    return None


def _tests_in(body: list[ast.stmt], id: str) -> Iterator[tuple[str, _Test]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _tests_in(node.body, f"{id}::{node.name}")
        elif isinstance(node, _Test) and node.name.startswith("test") and not _is_fixture(node):
            yield f"{id}::{node.name}", node


def _is_fixture(node: _Test) -> bool:
    return any("fixture" in ast.unparse(decorator) for decorator in node.decorator_list)


class _File:
    def __init__(self, data: bytes) -> None:
        self._source = decode(data).text
        self._lines = split_lines(self._source)
        self.tree = syntax.parse(self._source)
        self.edits: list[tuple[int, int, list[str]]] = []
        """Each replaces the lines from one index up to another."""
        self._removed: set[int] = set()

    def remove(self, test: _Test) -> None:
        lines = self._lines
        start = min(node.lineno for node in (test, *test.decorator_list)) - 1
        margin = lines[test.lineno - 1][: test.col_offset]
        # The test's own comment goes with it, and so does the gap above.
        while start and lines[start - 1].startswith(f"{margin}#"):
            start -= 1
        while start and not lines[start - 1].strip():
            start -= 1
        self._removed.add(test.lineno)
        leaves_a_class_empty = any(
            node.body[-1].lineno == test.lineno and {n.lineno for n in node.body} <= self._removed
            for node in ast.walk(self.tree)
            if isinstance(node, ast.ClassDef)
        )
        self.edits.append((start, test.end_lineno or 0, [f"{margin}pass\n"] * leaves_a_class_empty))

    def keep_cases(self, cases: ast.List | ast.Tuple, are_kept: Sequence[bool]) -> None:
        start, stop = cases.lineno - 1, cases.end_lineno or 0
        # Python counts columns in bytes.
        before = self._lines[start].encode()[: cases.col_offset].decode()
        after = self._lines[stop - 1].encode()[cases.end_col_offset :].decode()
        kept = [ast.unparse(case) for case in itertools.compress(cases.elts, are_kept)]
        margin = before[: len(before) - len(before.lstrip())]
        rows = "\n" + "".join(f"{margin}    {case},\n" for case in kept) + margin
        listed = rows if stop - start > 1 else ", ".join(kept)
        self.edits.append((start, stop, [f"{before}[{listed}]{after}"]))

    def edited(self) -> bytes:
        lines = self._lines.copy()
        for start, stop, replacement in sorted(self.edits, reverse=True):
            lines[start:stop] = replacement
        return encode_source("".join(lines))
