"""Makes Python files of a notebook, and finds each of their lines in it again."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.classroom.copies import plain
from grader.classroom.file_matching import definitions_in, is_worked_on
from grader.classroom.items import Item, RefusedError
from grader.classroom.notebook_module import Selection, Starter
from grader.classroom.notebooks import Cell, cells_of
from grader.core.checks.report import Json
from grader.core.files import python_sources
from grader.core.lessons.lesson import Lesson
from grader.core.text import syntax
from grader.core.text.charsets import encode_source
from grader.core.text.language import tr

_GUARD = 'if __name__ == "__main__":'
# Their messages may name a second line, such as that of an opening bracket.
_QUOTE_LINES = ("SyntaxError", "IndentationError")


class Line(NamedTuple):
    text: str
    cell: int
    number: int
    """Within the cell, from 1."""


@dataclass
class NotebookFile:
    notebook: Item
    lines: list[Line]
    notes: list[str] = field(default_factory=list)

    @cached_property
    def data(self) -> bytes:
        return encode_source("".join(f"{line.text}\n" for line in self.lines))

    def as_item(self, name: str) -> Item:
        return replace(self.notebook, name=name, source=self.data, size=len(self.data))

    def place(self, number: int | None) -> Json:
        """Where the student finds a line of this file."""
        if not number or not self.lines:
            return {"file": self.notebook.name}
        # Python reports an unfinished statement on the line after the last.
        line = self.lines[min(max(number, 1), len(self.lines)) - 1]
        within = (
            {"cell": line.cell, "cell_line": line.number} if line.cell else {"line": line.number}
        )
        return {"file": self.notebook.name, **within}


class Notebook:
    def __init__(self, item: Item) -> None:
        self.item = item
        self._cells = cells_of(item)
        self.written: dict[str, NotebookFile] = {}
        """What its `%%writefile` cells make, by path."""
        for cell in self._cells:
            if cell.writes:
                path = re.sub(r"^(?:\./|/content/)", "", cell.writes)
                before = self.written[path].lines if cell.appends and path in self.written else []
                self.written[path] = NotebookFile(item, before + _lines_of(cell)[1:])

    @property
    def has_tests(self) -> bool:
        plain_cells = (cell for cell in self._cells if not cell.writes)
        return any(line.startswith("def test") for cell in plain_cells for line in cell.lines)

    def file_for(self, name: str, lesson: Lesson, may_be_its_cells: bool) -> NotebookFile | None:
        """Its attempt at the lesson's file `name`. Raises RefusedError for an unclear one."""
        if not may_be_its_cells:
            return self._written_as(name, lesson)
        others = python_sources({**lesson.starter, **lesson.checks, name: b""}).values()
        try:
            starter = Starter(name, lesson.starter[name], set(re.findall(r"\w+", " ".join(others))))
            selection = Selection(self.item.name, self._cells, starter)
            written = self._written_as(name, lesson)
            if not selection.is_an_attempt or (written and not starter.definitions):
                return written
            if written:
                return self._beside_cells(written, name, lesson)
            return self._from_cells(selection, starter, name)
        except RecursionError:
            message = tr(
                "{file} cannot be read: {reason}.",
                file=self.item.name,
                reason=tr("its code is nested too deep"),
            )
            raise RefusedError("UnreadableFile", message) from None

    def _written_as(self, name: str, lesson: Lesson) -> NotebookFile | None:
        paths = [path for path in self.written if f"/{path}".endswith(f"/{name}")]
        if not paths and sum(each.endswith(".py") for each in lesson.starter) == 1:
            wanted = definitions_in(lesson.starter[name])
            paths = [
                path
                for path, file in self.written.items()
                if plain(path).endswith(".py") and wanted & definitions_in(file.data)
            ]
        if len(paths) > 1:
            message = tr("It is ambiguous which file to grade: {files}.", files=", ".join(paths))
            raise RefusedError("AmbiguousFile", message)
        return self.written[paths[0]] if paths else None

    def _beside_cells(self, written: NotebookFile, name: str, lesson: Lesson) -> NotebookFile:
        if not is_worked_on(written.as_item(name), lesson.starter[name]):
            message = tr(
                "{file} writes the starter to {name}, and defines its functions in other cells. "
                "Ask for the answer in one place.",
                file=self.item.name,
                name=name,
            )
            raise RefusedError("AmbiguousFile", message)
        note = tr(
            "Other cells define its functions too, but only what is written to {name} counts.",
            name=name,
        )
        return replace(written, notes=[note])

    def _from_cells(self, selection: Selection, starter: Starter, name: str) -> NotebookFile:
        if selection.imports_itself and not starter.definitions <= selection.defined:
            message = tr(
                "{file} holds only part of the answer, and imports the rest from {name}, which "
                "was not handed in.",
                file=self.item.name,
                name=name,
            )
            raise RefusedError("MissingFile", message)
        kept = selection.kept()
        chosen = set(kept)
        lines: list[Line] = []
        opening: list[Line] = []
        for cell in {each.cell.number: each.cell for each in kept}.values():
            own = dict(enumerate(_lines_of(cell)))
            for each in selection.by_cell[cell.number]:
                # Python wants this first in a file, though a notebook has it in any cell.
                if "__future__" in each.imports and lines:
                    opening += [own.pop(index) for index in each.lines]
                elif each is selection.launch:
                    line = own[each.lines.start]
                    own[each.lines.start] = line._replace(text=f"{_GUARD} {line.text}")
                elif each not in chosen and not (each.node and syntax.is_docstring(each.node)):
                    for index in each.lines:
                        del own[index]
            lines += [lines[-1]._replace(text="")] * 2 if lines else []
            lines += own.values()
        return NotebookFile(self.item, opening + lines, selection.notes)


def _lines_of(cell: Cell) -> list[Line]:
    return [Line(text, cell.number, number) for number, text in enumerate(cell.lines, 1)]


def located(verdict: Json, files: dict[str, NotebookFile]) -> Json:
    """A copy of `verdict`, in which each place in one of `files` is a place in its notebook."""

    def placed(thing: Json) -> Json:
        file = files.get(thing.get("file") or "")
        return thing | file.place(thing.get("line")) if file else dict(thing)

    def failure(found: Json | None) -> Json | None:
        return found and placed(found) | {"frames": list(map(placed, found["frames"]))}

    def checks(name: str) -> list[Json]:
        return [placed(each) | {"detail": failure(each["detail"])} for each in verdict[name]]

    error = failure(verdict["error"])
    if error and error["kind"] in _QUOTE_LINES and (file := files.get(verdict["error"]["file"])):
        error["message"] = re.sub(
            r"(?<=\b(?:on|at) line )\d+", lambda n: _line_in(file, n[0]), error["message"]
        )
    return verdict | {"error": error, "checks": checks("checks"), "tests": checks("tests")}


def _line_in(file: NotebookFile, number: str) -> str:
    place = file.place(int(number))
    return str(place.get("cell_line") or place.get("line") or number)
