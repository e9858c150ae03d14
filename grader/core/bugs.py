"""Cuts the difference between starter and solution into bugs, any mix of which can be built."""

import ast
import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from grader.core.alignment import differences
from grader.core.annotations import Bug, Marker
from grader.core.decoding import decode, encode_source, split_lines
from grader.core.files import Files
from grader.core.scanning import Row, scan, scan_plain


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
class Cut:
    solution: Files
    changes: tuple[Change, ...]
    starter_imports: tuple[Change, ...]
    """Imports that only the starter has, and that any of its bugs may need."""

    def with_bugs(self, numbers: Collection[int]) -> dict[str, bytes]:
        """The solution with exactly these bugs put back in."""
        files = dict(self.solution)
        chosen = [change for change in self.changes if change.bug in numbers]
        for name in {change.file for change in chosen}:
            lines = _terminated_lines(decode(files[name]).text)
            edits = [each for each in (*self.starter_imports, *chosen) if each.file == name]
            edits.sort(key=lambda change: change.solution_lines.start)
            for change in reversed(edits):
                lines[change.solution_lines.start : change.solution_lines.stop] = [change.buggy]
            files[name] = encode_source("".join(lines))
        return files


def cut_bugs(starter: Files, solution: Files, bugs: Sequence[Bug]) -> Cut:
    """`starter` is the author's copy, with its annotations."""
    markers = sorted((m for bug in bugs for m in bug.markers), key=lambda marker: marker.line)
    changes: list[Change] = []
    imports: list[Change] = []
    for name in starter:
        if starter[name] == solution[name]:
            continue
        old, new = _Side(name, starter[name]), _Side(name, solution[name])
        old_spare, new_spare = old.spare_imports(new), new.spare_imports(old)
        top = new.first_line_after_future_imports()
        text = old.set_aside(old_spare)
        new.set_aside(new_spare)
        if text:
            imports.append(Change(None, name, 1, text, "", range(top, top)))
        own = [marker for marker in markers if marker.file == name]
        changes += _changes(name, old, new, new_spare, own, default=None if markers else 1)
    return Cut(solution, tuple(changes), tuple(imports))


def _changes(
    name: str,
    old: "_Side",
    new: "_Side",
    spare: set[int],
    markers: list[Marker],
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
        for row in (scan if self.is_python else scan_plain)(source)[0]:
            if not (self.is_python and row.is_docstring):
                self.rows.append(row)
            elif self.rows and row.indent > self.rows[-1].indent:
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

    def set_aside(self, spare: set[int]) -> str:
        """Take the top-level ones among these imports out of the comparison; return their text."""
        statements = [s for s, _ in self.imports if s[0].first in spare and not s[0].indent]
        self.aside = {row.first for rows in statements for row in rows}
        self.rows = [row for row in self.rows if row.first not in self.aside]
        return "".join(self.text(s) for s in statements if "__future__" not in s[0].tokens)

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
                (node,) = ast.parse(textwrap.dedent(self.text(rows))).body
            except (SyntaxError, ValueError):
                continue
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [(a.asname or a.name.split(".")[0], prefix + a.name) for a in node.names]
                found.append((rows, set(names)))
        return found


def _terminated_lines(source: str) -> list[str]:
    return split_lines(source if source.endswith("\n") or not source else source + "\n")
