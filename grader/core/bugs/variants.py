"""Cuts the difference between starter and solution into bugs, any mix of which can be built."""

import ast
import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.core.bugs.alignment import differences
from grader.core.bugs.annotations import Bug, BugMarker, read_annotations
from grader.core.files import Files
from grader.core.text import syntax
from grader.core.text.charsets import decode, encode_source, is_binary, split_lines
from grader.core.text.scanner import Row, scan, scan_plain


@dataclass(frozen=True)
class Change:
    bug: int | None
    """None when no `BUG` line stands above it."""
    file: str
    line: int
    """Where it is in the starter."""
    buggy: str
    fixed: str
    solution_lines: range
    """The solution's lines, counted from 0, that `buggy` takes the place of."""


@dataclass(frozen=True)
class BugVariants:
    """A solution and the changes that put each bug into it, so that any mix can be built."""

    solution: Files
    changes: tuple[Change, ...]
    starter_imports: tuple[tuple[Change, frozenset[str]], ...]
    """Imports that only the starter has, with the names they bind. Any bug may need them."""
    starter_data: Files = field(default_factory=dict)
    """The starter's other files, whose very bytes may be the bug."""

    def with_bugs(self, numbers: Collection[int]) -> dict[str, bytes]:
        """The solution with exactly these bugs put back in."""
        files = dict(self.solution)
        chosen = [change for change in self.changes if change.bug in numbers]
        for name in {change.file for change in chosen}:
            edits = [change for change in chosen if change.file == name]
            if name in self.starter_data and edits == [c for c in self.changes if c.file == name]:
                files[name] = self.starter_data[name]
                continue
            source = decode(files[name]).text
            # An import that these bugs do not use may itself fail, and so hide them.
            used = set(re.findall(r"\w+", _edited(source, edits)))
            imports = [
                change
                for change, names in self.starter_imports
                if change.file == name and ("*" in names or names & used)
            ]
            files[name] = encode_source(_edited(source, imports + edits))
        return files


def _edited(source: str, edits: list[Change]) -> str:
    lines = _terminated_lines(source)
    in_order = sorted(edits, key=lambda change: change.solution_lines.start)
    for change in reversed(in_order):
        lines[change.solution_lines.start : change.solution_lines.stop] = [change.buggy]
    return "".join(lines)


def split_into_bugs(starter: Files, solution: Files, bugs: Sequence[Bug]) -> BugVariants:
    """Give each difference between starter and solution to its bug.

    `starter` is the author's copy, with its annotations.
    """
    markers = sorted((m for bug in bugs for m in bug.markers), key=lambda marker: marker.line)
    changes: list[Change] = []
    imports: list[tuple[Change, frozenset[str]]] = []
    data: dict[str, bytes] = {}
    default = None if markers else 1
    for name in starter:
        if name not in solution or starter[name] == solution[name]:
            continue
        own = [marker for marker in markers if marker.file == name]
        if not name.endswith(".py"):
            data[name] = starter[name]
            changes += _data_changes(name, starter[name], solution[name], own, default)
            continue
        old, new = _Side(name, starter[name]), _Side(name, solution[name])
        old_spare, new_spare = old.spare_imports(new), new.spare_imports(old)
        # An import right under a BUG line is that bug, whether or not anything uses it.
        old_spare -= old.imports_under(own)
        top = new.first_line_after_future_imports()
        new.set_aside(new_spare)
        for text, names in old.set_aside(old_spare):
            imports.append((Change(None, name, 1, text, "", range(top, top)), names))
        changes += _changes(name, old, new, new_spare, own, default)
    if not markers and not changes:
        changes = [replace(change, bug=1) for change, _ in imports]
        imports = []
    data = dict(read_annotations(data, Path()).stripped)
    return BugVariants(solution, tuple(changes), tuple(imports), data)


def _data_changes(
    name: str, starter: bytes, solution: bytes, markers: list[BugMarker], default: int | None
) -> list[Change]:
    old, new = decode(starter).text, decode(solution).text
    if not is_binary(old + new):
        found = _changes(name, _Side(name, starter), _Side(name, solution), set(), markers, default)
        if found or (default is None and not markers):
            return found
    # What differs is in no line: the encoding, the spacing, or the bytes of a binary file.
    number, line = (markers[0].number, markers[0].line) if markers else (default, 1)
    return [Change(number, name, line, "", "", range(0))]


def _changes(
    name: str,
    old: "_Side",
    new: "_Side",
    spare: set[int],
    markers: list[BugMarker],
    default: int | None,
) -> list[Change]:
    changes = []
    for difference in differences(old.rows, new.rows, markers):
        removed = [old.rows[index] for index in difference.starter]
        added = [new.rows[index] for index in difference.solution]
        if not removed and all(row.first in spare for row in added):
            continue
        if added:
            span = range(added[0].first - 1, added[-1].last)
        else:
            position = new.line_before(difference.solution.start)
            span = range(position, position)
        marker = difference.marker
        line = removed[0].first if removed else old.line_before(difference.starter.start) + 1
        # Imports that were set aside stay, even from the middle of the lines that go.
        kept = "".join(new.lines[n] for n in span if n + 1 in new.aside)
        changes.append(
            Change(
                marker.number if marker else default,
                name,
                min(line, len(old.lines)) or 1,
                kept + old.text(removed),
                new.text(added),
                span,
            )
        )
    return changes


class _Side:
    """One version of one file, as the rows of code that count."""

    def __init__(self, name: str, data: bytes) -> None:
        source = decode(data).text
        self.lines = _terminated_lines(source)
        self.is_python = name.endswith(".py")
        self.aside: set[int] = set()
        self.preamble = 0
        self.rows: list[Row] = []
        rows = (scan if self.is_python else scan_plain)(source)[0]
        for index, row in enumerate(rows):
            opens_block = bool(self.rows) and self.rows[-1].tokens[-1] == ":"
            ends_block = index + 1 == len(rows) or rows[index + 1].indent < row.indent
            if not (self.is_python and row.is_docstring):
                self.rows.append(row)
            elif opens_block and ends_block:
                # A string that is a block's whole body does the job of `pass`.
                self.rows.append(replace(row, tokens=["pass"]))
            elif opens_block:
                # A docstring travels with its `def`: left behind, it would not even parse.
                self.rows[-1] = replace(self.rows[-1], last=row.last)
            elif not self.rows:
                self.preamble = row.last
        self.imports = self._import_statements() if self.is_python else []

    def text(self, rows: Sequence[Row]) -> str:
        return "".join("".join(self.lines[row.first - 1 : row.last]) for row in rows)

    def line_before(self, index: int) -> int:
        """How many lines stand above a row that is inserted at `index`."""
        return self.rows[index - 1].last if index else max([self.preamble, *self.aside])

    def first_line_after_future_imports(self) -> int:
        futures = [rows[-1].last for rows, _ in self.imports if "__future__" in rows[0].tokens]
        return max([self.preamble, *futures])

    def spare_imports(self, other: "_Side") -> set[int]:
        """The first lines of import rows that differ, though `other` has no use for them."""
        bound_there = {binding for _, bindings in other.imports for binding in bindings}
        same = [[row.tokens for row in rows] for rows, _ in other.imports]
        importing = {row.first for rows, _ in other.imports for row in rows}
        used_there = {"*"}
        for row in other.rows:
            if row.first not in importing:
                for before, token in zip(["", *row.tokens], row.tokens, strict=False):
                    if token[0] in "fF" and token[-1] in "\"'":
                        used_there.update(re.findall(r"(?<![.\w])\w+", token))
                    elif before != "." and token != "*":
                        used_there.add(token)
        return {
            row.first
            for rows, bindings in self.imports
            if [row.tokens for row in rows] not in same
            and all(each in bound_there or each[0] not in used_there for each in bindings)
            for row in rows
        }

    def imports_under(self, markers: list[BugMarker]) -> set[int]:
        """The first lines of the rows of each import that a marker points at."""
        marked = {next((r.first for r in self.rows if r.last >= m.line), 0) for m in markers}
        statements = [{row.first for row in rows} for rows, _ in self.imports]
        return {line for lines in statements if lines & marked for line in lines}

    def set_aside(self, spare: set[int]) -> list[tuple[str, frozenset[str]]]:
        """Take the top-level ones among these out of the comparison; return texts and names."""
        statements = [(s, b) for s, b in self.imports if s[0].first in spare and not s[0].indent]
        self.aside = {row.first for rows, _ in statements for row in rows}
        self.rows = [row for row in self.rows if row.first not in self.aside]
        return [
            (self.text(rows), frozenset(name for name, _ in bindings))
            for rows, bindings in statements
            if "__future__" not in rows[0].tokens
        ]

    def _import_statements(self) -> list[tuple[list[Row], set[tuple[str, str]]]]:
        """Each import's rows, and the (name, origin) pairs that it binds."""
        statements: list[list[Row]] = []
        for row in self.rows:
            if row.continues and statements:
                statements[-1].append(row)
            else:
                statements.append([row])
        found = []
        for rows in statements:
            if rows[0].tokens[0] not in ("import", "from"):
                continue
            try:
                (node,) = syntax.parse(textwrap.dedent(self.text(rows))).body
            except (SyntaxError, ValueError):
                continue
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [(a.asname or a.name.split(".")[0], prefix + a.name) for a in node.names]
                found.append((rows, set(names)))
        return found


def _terminated_lines(source: str) -> list[str]:
    return split_lines(source if source.endswith("\n") or not source else source + "\n")
