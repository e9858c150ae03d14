"""Tells a notebook's answer from its set-up and its scratch work, which may crash or wait.

The answer is what defines the starter's names, and all that those need in turn. It runs from top
to bottom, as after Run All.
"""

import ast
import builtins
import re
from collections.abc import Collection

from grader.classroom.items import RefusedError
from grader.classroom.notebooks import Cell
from grader.classroom.statements import Statement, statements_of
from grader.core.text import syntax
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.core.text.listing import first_few

_KERNEL_PACKAGES = ("google", "IPython", "ipywidgets")
_KERNEL_CALLS = ("get_ipython", "drive.mount", "files.upload", "files.download")
# Such calls set a library up, and so may be the very fix.
_SETTING = re.compile(r"(?:^|\.)(?:seed|set\w+|register\w*|basicConfig|\w*filter\w*|getcontext)$")

_MAKES_A_CALLABLE = re.compile(
    r"(?:^|\.)(?:namedtuple|NamedTuple|TypedDict|make_dataclass|\w*Enum|partial|\w+getter"
    r"|methodcaller|(?:lru_)?cache)$"
)
_GIVE_VALUES = {*dir(builtins), "math", "statistics"} - {"getattr", "eval", "globals", "vars"}


class Starter:
    """The top level of the file that a notebook stands for."""

    def __init__(self, name: str, data: bytes, other_words: Collection[str]) -> None:
        """`other_words` are those of the checks and the lesson's other files."""
        text = decode(data).text
        try:
            tree = syntax.parse(text)
        except (SyntaxError, ValueError):
            tree = None
        statements = list(statements_of(Cell(0, text.split("\n"), tree)))
        loaded = [each for each in statements if not each.is_main_guard]
        self.module = name.rpartition("/")[2].removesuffix(".py")
        self.other_words = other_words
        self.lines = set(text.split("\n")) - {""}
        self.has_main_guard = len(loaded) < len(statements)
        self.launches = {
            name for each in statements if each.is_main_guard for name in each.commands
        } - {"print"}
        """What it calls when it is run as a program."""
        self.originals = {name: each.code for each in loaded for name in each.sets}
        self.names = {name for each in loaded for name in each.binds}
        self.definitions = {name for each in loaded for name in each.defines}
        self.commands = {name for each in loaded for name in each.commands}
        talks = any(each.calls & {"input", "print"} for each in loaded)
        runs_itself = not self.commands.isdisjoint(("main", "run"))
        self.is_a_script = talks or runs_itself or not (self.definitions or self.names)


class Selection:
    def __init__(self, file: str, cells: list[Cell], starter: Starter) -> None:
        self._file = file
        self._starter = starter
        self.by_cell = {c.number: list(statements_of(c)) for c in cells if not c.writes}
        self._all = [each for statements in self.by_cell.values() for each in statements]
        self._valid = {name for each in self._all if each.node for name in each.binds}
        self.defined = {name for each in self._all for name in each.defines}
        self.imports_itself = any(starter.module in each.imports for each in self._all)
        self.is_an_attempt = (
            not self.defined.isdisjoint(starter.definitions)
            if starter.definitions
            else bool(self._all) and not self.imports_itself
        )
        self.notes: list[str] = []
        self.launch: Statement | None = None
        """A bare `main()`, which must not run when the checks import the answer."""

    def kept(self) -> list[Statement]:
        """The answer, in order. Raises RefusedError where the order of the cells may mislead."""
        usable = list(filter(self._is_usable, self._all))
        kept = self._as_a_program(usable) if self._starter.is_a_script else self._needed(usable)
        kept = self._without_earlier_versions(kept)
        chosen = set(kept)
        self._note_left_out([each for each in self._all if each not in chosen])
        return kept

    def _is_usable(self, statement: Statement) -> bool:
        if statement.node is None:
            # Jupyter ran none of that cell, so what another cell defines stands.
            return not statement.binds or not statement.binds <= self._valid
        roots = {module.partition(".")[0] for module in statement.imports}
        is_the_kernels = any(name.startswith(_KERNEL_CALLS) for name in statement.calls)
        is_inert = isinstance(statement.node, ast.Pass) or self._hides_a_function(statement)
        return not (is_the_kernels or is_inert or roots & {*_KERNEL_PACKAGES, self._starter.module})

    def _hides_a_function(self, statement: Statement) -> bool:
        """As `total = total(prices)` does, in a trial. `total = cache(total)` is no such thing."""
        names = statement.assigns & self._starter.definitions & self.defined
        if not names or self._starter.is_a_script or statement.defines:
            return False
        if not isinstance(statement.node, ast.Assign):
            return isinstance(statement.node, ast.For) or bool(names & statement.calls)
        value, callee = statement.node.value, statement.callee
        if isinstance(value, ast.Lambda | ast.Name | ast.Attribute):
            return False
        makes_a_class = callee == "type" and isinstance(value, ast.Call) and len(value.args) > 1
        is_wrapped = names <= statement.uses - statement.calls
        if is_wrapped or makes_a_class or _MAKES_A_CALLABLE.search(callee):
            return False
        is_a_result = callee.partition(".")[0] in {*self._starter.definitions, *_GIVE_VALUES}
        if isinstance(value, ast.IfExp) or (callee and not is_a_result):
            self._require_a_later_definition(statement, names)
        return True

    def _require_a_later_definition(self, statement: Statement, names: set[str]) -> None:
        later = self._all[self._all.index(statement) + 1 :]
        if in_doubt := names.difference(*(each.defines for each in later)):
            message = tr(
                "In {file}, cell {cell} assigns to {name}, which may be a fix or only a trial. Ask "
                "for one definition.",
                file=self._file,
                cell=statement.cell.number,
                name=min(in_doubt),
            )
            raise RefusedError("AmbiguousFile", message)

    def _as_a_program(self, usable: list[Statement]) -> list[Statement]:
        """Where the starter itself asks and prints, nothing tells a trial from the answer."""
        cells = {each.cell.number: each.cell for each in usable}
        wanted = self._starter.lines
        copies = [n for n, cell in cells.items() if 2 * len(wanted & set(cell.lines)) > len(wanted)]
        if len(copies) > 1:
            message = tr(
                "{file} has the program in several cells: {cells}. Ask for one.",
                file=self._file,
                cells=", ".join(map(str, copies)),
            )
            raise RefusedError("AmbiguousFile", message)
        if len(cells) > 1:
            self.notes.append(tr("All its cells of Python were run as one program."))
        return usable

    def _needed(self, usable: list[Statement]) -> list[Statement]:
        starter = self._starter
        guards = [each for each in usable if each.is_main_guard]
        usable = [each for each in usable if not each.is_main_guard]
        variables = {name for each in usable for name in each.assigns}
        by_name: dict[str, list[Statement]] = {}
        for each in usable:
            methods_of = {name.partition(".")[0] for name in each.commands if "." in name}
            for name in each.binds | each.changes | (methods_of & variables):
                by_name.setdefault(name, []).append(each)
        # The checks may ask for a function or a constant that the student had to add.
        added = {*self.defined, *filter(str.isupper, variables)}.intersection(starter.other_words)
        waiting = [each for name in (*starter.names, *added, "*") for each in by_name.pop(name, [])]
        if starter.has_main_guard:
            calls = [
                e for e in usable if isinstance(e.node, ast.Expr) and e.commands & starter.launches
            ]
            self.launch = calls[-1] if calls and not guards else None
            waiting += (guards or calls)[-1:]
        waiting += self._setting_up(usable)
        kept: set[Statement] = set()
        while waiting:
            statement = waiting.pop()
            kept.add(statement)
            uses = statement.uses - statement.binds if statement in guards else statement.uses
            waiting += [each for name in uses for each in by_name.pop(name, [])]
        return [each for each in self._all if each in kept]

    def _setting_up(self, usable: list[Statement]) -> list[Statement]:
        """The calls that are made for their effect on the answer, and not to try it."""
        starter = self._starter
        working = {e.cell.number for e in usable if not e.defines.isdisjoint(starter.definitions)}
        with_effects = {name for e in usable if e.has_effects for name in e.defines}
        imported = {name for e in usable if e.imports for name in e.binds}
        helpers = with_effects - starter.definitions

        def sets_up(each: Statement) -> bool:
            settings = (name for name in each.calls if name.partition(".")[0] in imported)
            is_a_setting = not each.assigns and any(map(_SETTING.search, settings))
            is_in_the_work = each.cell.number in working and (
                is_a_setting or each.commands & helpers
            )
            return bool(is_in_the_work or each.commands & starter.commands)

        return [each for each in usable if "__future__" in each.imports or sets_up(each)]

    def _without_earlier_versions(self, kept: list[Statement]) -> list[Statement]:
        latest: dict[str, int] = {}
        replaced = set()
        for index, later in enumerate(kept):
            for name in sorted(later.sets):
                start, latest[name] = latest.get(name, index), index
                earlier = kept[start]
                if earlier.cell is later.cell:
                    continue
                if earlier.code != later.code:
                    self._weigh(name, earlier, later)
                if _is_replaced(name, earlier, kept[start + 1 : index], later):
                    replaced.add(earlier)
        return [each for each in kept if each not in replaced]

    def _weigh(self, name: str, earlier: Statement, later: Statement) -> None:
        """The lower cell counts, unless something shows that the student meant the upper one."""
        where = {"name": name, "file": self._file}
        cells = {"upper": earlier.cell.number, "lower": later.cell.number}
        if earlier.cell.run > later.cell.run > 0:
            message = tr(
                "In {file}, cells {upper} and {lower} define {name} differently, and the upper one "
                "was run last. Ask for one definition.",
                **where,
                **cells,
            )
            raise RefusedError("AmbiguousFile", message)
        if later.code == self._starter.originals.get(name):
            message = tr(
                "In {file}, cell {upper} changes {name}, but cell {lower} puts the starter's back. "
                "Ask for one definition.",
                **where,
                **cells,
            )
            raise RefusedError("AmbiguousFile", message)
        note = tr(
            "{name} is defined in cell {upper}, and again in cell {lower}: the latter counts.",
            name=name,
            **cells,
        )
        self.notes.append(note)

    def _note_left_out(self, statements: list[Statement]) -> None:
        places = (
            each.cell.number or each.lines.start + 1
            for each in statements
            if each.node is None
            or not (syntax.is_docstring(each.node) or each.defines & self._starter.definitions)
        )
        if not (numbers := list(map(str, dict.fromkeys(places)))):
            return
        listed = first_few(numbers, 20)
        if statements[0].cell.number:
            note = tr(
                "Code that the answer does not need was not run, in these cells: {cells}.",
                cells=listed,
            )
        else:
            note = tr(
                "Code that the answer does not need was not run, at these lines: {lines}.",
                lines=listed,
            )
        self.notes.append(note)


def _is_replaced(name: str, earlier: Statement, between: list[Statement], later: Statement) -> bool:
    """Whether a function is gone before anything can call it. It then must not cost a mark."""
    if not (_is_a_function(earlier) and _is_a_function(later)) or name in later.changes:
        return False
    return not any(each.calls or name in each.uses for each in between if not _is_a_function(each))


def _is_a_function(statement: Statement) -> bool:
    return isinstance(statement.node, ast.FunctionDef | ast.AsyncFunctionDef)
