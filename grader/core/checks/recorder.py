"""Records a check line by line through the learner's code."""

import contextlib
import sys
from collections.abc import Callable, Collection, Iterator
from opcode import opname
from types import CodeType, FrameType
from typing import Any, NamedTuple, Self

from grader.core.checks.call_log import CallSkipper
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.report import Step
from grader.core.checks.sources import Sources
from grader.core.checks.value_trees import tree_of
from grader.core.checks.values import (
    BRACKETS,
    data_in,
    first_difference,
    guarded,
    shorten,
    show,
)
from grader.core.text.language import tr

MOST_STEPS = 1000
# In characters of a value's text.
_COMPARED, _SHOWN, _CONTEXT = 3000, 200, 60


class _Look(NamedTuple):
    """A value at one moment, in more detail than is shown, so that no change goes unseen."""

    text: str
    size: int | None
    end: str
    """The last items of a sequence that is too long even for `text`."""

    @classmethod
    def at(cls, value: Any) -> Self:
        text = show(value, _COMPARED)
        size = len(value) if type(value) in (*BRACKETS, str, bytes) else None
        has_more = len(text) == _COMPARED and type(value) in (list, tuple, str, bytes)
        return cls(text, size, show(value[-3:], _SHOWN) if has_more else "")

    def change_from(self, before: Self | None) -> str:
        """The value to show: its start, or else the part that has changed."""
        if len(self.text) <= _SHOWN:
            return self.text
        place = first_difference(self.text, before.text) if before else 0
        if place < _SHOWN - _CONTEXT:
            text = shorten(self.text, _SHOWN)
        elif before and self.text == before.text:
            text = f"…{self.end}"
        else:
            text = "…" + shorten(self.text[place - _CONTEXT :], _SHOWN)
        return text if self.size is None else tr("{value} (length {n})", value=text, n=self.size)


class Stepping(NamedTuple):
    """Which calls a trace goes into. Of the others it shows only the arguments and the result."""

    depth: int = 0
    """How many calls deep; 0 for all."""
    over: Collection[str] = ()
    into: Collection[str] = ()
    """These functions are gone into wherever they are called."""

    def goes_into(self, code: CodeType, depth: int) -> bool:
        is_within = not self.depth or depth < self.depth
        return _is_named(code, self.into) or (is_within and not _is_named(code, self.over))


EVERY_CALL = Stepping()


def _is_named(code: CodeType, names: Collection[str]) -> bool:
    return code.co_name in names or code.co_qualname in names


class Recorder:
    """Traces a check, and hands over each step at once, so that a crash or a hang loses none."""

    def __init__(
        self,
        sources: Sources,
        emit: Callable[[Step], None],
        shows_the_check: bool = True,
        first_call: int = 0,
        stepping: Stepping = EVERY_CALL,
        with_trees: bool = False,
    ) -> None:
        """Nothing is recorded before `first_call`, which counts calls as `CallLog` does."""
        self._shows_the_check = shows_the_check
        self._skipper = CallSkipper(sources, first_call, self._enter)
        self._sources = sources
        self._emit = emit
        self._steps = 0
        self._calls = 0
        self._depth = 0
        self._stepping = stepping
        self._with_trees = with_trees
        self._is_stepping_over = False

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        sys.settrace(self._skipper.enter)
        try:
            yield
        finally:
            sys.settrace(None)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename in self._sources.names:
            # pytest calls __repr__ and __eq__ to word its own message.
            caller = str(frame.f_back and frame.f_back.f_globals.get("__name__"))
            quiet = caller.startswith(("_pytest", "reprlib", "pprint"))
            inline = code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
            is_passed = self._is_stepping_over and not _is_named(code, self._stepping.into)
            return None if quiet or inline or is_passed else self._follow_call(frame)
        is_check = self._sources.is_check(code.co_filename) and code.co_name[0] != "<"
        if is_check and self._shows_the_check and not self._depth:
            return self._follow_check()
        return None

    def _follow_check(self) -> Any:
        seen: set[int] = set()

        def follow(frame: FrameType, event: str, argument: object) -> Any:
            # A statement over several lines, or a rewritten assert, visits its lines again.
            source = self._sources.line(frame.f_code.co_filename, frame.f_lineno or 0)
            again = frame.f_lineno in seen and source.lstrip().startswith("assert")
            if event == "line" and not again:
                seen.add(frame.f_lineno)
                self._record(Step("check", "", frame.f_lineno, source.strip()))
            return follow

        return follow

    def _follow_call(self, frame: FrameType) -> Any:
        self._calls += 1
        call, depth, path = self._calls, self._depth, frame.f_code.co_filename
        known: dict[str, _Look] = {}
        last_line = frame.f_lineno or 1
        raising = False
        is_folded = not self._stepping.goes_into(frame.f_code, depth)
        was_stepping_over, self._is_stepping_over = self._is_stepping_over, is_folded
        frame.f_trace_lines = not is_folded
        raised = ""

        def record(kind: Any, line: int, value: str = "") -> None:
            data = data_in(frame.f_locals) if kind in ("call", "back") else {}
            now = {name: _Look.at(each) for name, each in data.items()}
            changes = {
                name: look.change_from(known.get(name))
                for name, look in now.items()
                if known.get(name) != look
            }
            known.update(now)
            if changes or kind != "back":
                source = self._sources.line(path, line).strip()
                name, function = self._sources.names[path], frame.f_code.co_name
                step = Step(kind, name, line, source, function, call, depth, changes, value)
                step.is_folded = is_folded and kind == "call"
                if self._with_trees:
                    step.trees = {name: tree_of(data[name]) for name in changes}
                self._record(step)

        def follow(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal last_line, raising, raised
            if not is_folded:
                record("back", last_line)
            last_line = frame.f_lineno or last_line
            if event == "line":
                record("line", last_line)
            elif event == "exception" and argument[0] not in (StopIteration, GeneratorExit):
                text = shorten(guarded(str, argument[1]) or "", 200)
                raised = f"{argument[0].__name__}: {text}"
                if not is_folded:
                    record("raise", last_line, raised)
            elif event == "return":
                self._depth, self._is_stepping_over = depth, was_stepping_over
                has_raised = not _is_returning(frame) if is_folded else raising and argument is None
                if not has_raised:
                    record("return", last_line, show(argument))
                elif is_folded and raised:
                    record("raise", last_line, raised)
            raising = event == "exception"
            return follow

        record("call", last_line)
        self._depth += 1
        return follow

    def _record(self, step: Step) -> None:
        if step.kind != "back":
            self._steps += 1
        if self._steps > MOST_STEPS:
            self._emit(Step("limit", step.file, step.line, step.source))
            raise CheckStopped("TraceLimit", "")
        self._emit(step)


def _is_returning(frame: FrameType) -> bool:
    """Whether a frame that ends does so without an exception. With no lines seen, this tells."""
    return opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN", "YIELD", "RESUME"))


def add_step(steps: list[Step], step: Step) -> None:
    """Append `step`; the changes made by a line that called nothing join that line's step."""
    last = steps[-1] if steps else None
    if last and last.kind == "limit":
        return
    if last and step.kind == "back" and last.kind == "line" and last.call == step.call:
        last.changes |= step.changes
        last.trees |= step.trees
    else:
        steps.append(step)
