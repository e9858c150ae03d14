"""Describes a failure by the learner's own code and the check's source, and nothing else."""

import ast
import contextlib
import os
import re
from collections.abc import Collection, Iterable, Sequence
from types import FrameType, TracebackType
from typing import Any, NamedTuple

from grader.core.checks.comparison import compare
from grader.core.checks.explanations import explain, not_python, pasted_character
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.obstacles import obstacle_behind
from grader.core.checks.report import Comparison, Failure, Frame
from grader.core.checks.sides import Sides
from grader.core.checks.sources import Sources
from grader.core.checks.values import guarded, shorten, show, variables, without_addresses
from grader.core.text import syntax
from grader.core.text.charsets import is_binary
from grader.core.text.language import tr

_OUTER_FRAMES, _INNER_FRAMES = 3, 3
_MOST_MESSAGE = 2000
_LONGEST_VARIABLE = 400
_LONGEST_ASSERTION = 60
_DEFINITION = re.compile(r"(\s*)(?:async\s+)?def\s+(\w+)")
_ASSERT = re.compile(r"(?:^|[:;])\s*(assert\b|\w+\.assertEqual\()")
_MOST_CAUSES = 8
# The operator that says the same with its sides exchanged.
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "in": "contains", "not in": "lacks"}
_PYTESTS_SUMMARY = re.compile(r"^assert .*", re.MULTILINE)


class Place(NamedTuple):
    """A point in a stack, which is always listed outermost first."""

    path: str
    line: int
    function: str
    frame: FrameType | None = None


def stack_of(frame: FrameType | None) -> list[Place]:
    places = []
    while frame:
        places.append(_place(frame, frame.f_lineno))
        frame = frame.f_back
    return places[::-1]


def locate(failure: Failure, stack: Sequence[Place], sources: Sources) -> Failure:
    """Fill in where `failure` happened. This runs none of the learner's code."""
    own = _shown(stack, sources)
    failure.frames = [
        Frame(sources.names[path], line, function, sources.line(path, line).strip())
        for path, line, function, _ in own
    ]
    for frame, place in zip(failure.frames, own, strict=True):
        frame.library = _libraries_under(place, stack, sources)
    if omitted := sum(place.path in sources.names for place in stack) - len(own):
        failure.frames[_OUTER_FRAMES - 1].omitted = omitted
    if own:
        failure.file, failure.line = failure.frames[-1].file, failure.frames[-1].line
    in_checks = [place for place in stack if sources.is_check(place.path)]
    # The test itself, and not a decorator around it or a helper under it.
    if check := min(in_checks, key=lambda each: not each.function.startswith("test"), default=None):
        failure.check_source, failure.check_line = _function_at(check, sources.lines(check.path))
        failure.check_file, failure.check_file_line = sources.check_name(check.path), check.line
    return failure


def add_variables(failure: Failure, stack: Sequence[Place], sources: Sources) -> None:
    for frame, place in zip(failure.frames, _shown(stack, sources), strict=True):
        if place.frame:
            frame.variables = variables(place.frame.f_locals)


class Raised:
    """An exception, described in two steps, because the second runs code that may never return."""

    def __init__(self, error: BaseException, sources: Sources) -> None:
        self.error = error
        self.sources = sources
        self.stack = _places(error.__traceback__)
        if isinstance(error, BaseExceptionGroup):
            self.stack += _places(_members(error)[0].__traceback__)
        kind = error.kind if isinstance(error, CheckStopped) else type(error).__name__
        self.failure = locate(Failure(kind, kind), self.stack, sources)
        self.failure.obstacle = obstacle_behind(error, os.path.dirname(sources.folder))

    @property
    def is_in_learners_code(self) -> bool:
        return any(place.path in self.sources.names for place in self.stack)

    def in_detail(
        self, compared: tuple[str, Any, Any] | None = None, parameters: Collection[str] = ()
    ) -> Failure:
        """The failure with its message and values.

        `compared` is the last failed comparison, and `parameters` are the check's, by name.
        """
        error, failure = self.error, self.failure
        text = self._text_of(error)
        if failure.kind == "FixtureLookupError" and (name := vars(error).get("argname")):
            text = tr("There is no fixture named {name}.", name=show(name))
        if isinstance(error, SyntaxError) and error.filename in self.sources.names:
            return syntax_failure(error, error.filename or "", self.sources)
        if isinstance(error, SyntaxError) and self.sources.is_check(error.filename or ""):
            failure.check_file = self.sources.check_name(error.filename or "")
            failure.check_file_line = error.lineno
        if isinstance(error, CheckStopped):
            failure.message = text
        elif isinstance(error, AssertionError) and not self.is_in_learners_code:
            failure.comparison = self._comparison(compared, parameters)
            if failure.comparison and (summary := _PYTESTS_SUMMARY.search(text)):
                failure.remark = shorten(text[: summary.start()].removesuffix("\n"), _MOST_MESSAGE)
                text = text[: summary.end()]
            failure.message = text or failure.kind
        else:
            failure.message = f"{failure.kind}: {text}" if text else failure.kind
            failure.message += "".join(f"\n  {line}" for line in self._causes())
            failure.explanation = explain(failure.kind, text)
            if isinstance(error, SystemExit) and any(map(_is_test_runner, self.stack)):
                failure.message += ". " + tr("A call of unittest.main() ends the program here.")
                failure.explanation = tr('Move it under if __name__ == "__main__":')
            if failure.kind in ("Skipped", "XFailed", "Exit") and self.is_in_learners_code:
                failure.explanation = tr("Your code called on pytest to stop: take that call out.")
        failure.message = shorten(failure.message, _MOST_MESSAGE)
        add_variables(failure, self.stack, self.sources)
        return failure

    def promised(self, parameters: Collection[str] = ()) -> str:
        """What the check was about to compare with, when the learner's code raised."""
        in_checks = [place for place in self.stack if self.sources.is_check(place.path)]
        if not self.is_in_learners_code or not in_checks or not (frame := in_checks[-1].frame):
            return ""
        match self._assertion_at(in_checks[-1]):
            case ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
                if side := Sides(frame, self.sources, parameters).expected(left, right):
                    code = compile(ast.Expression(side), "<check>", "eval")
                    names = {**frame.f_globals, **frame.f_locals}
                    return guarded(lambda _: show(eval(code, names)), None) or ""
        return ""

    def check_variables(self) -> dict[str, str]:
        tests = (
            p for p in self.stack if self.sources.is_check(p.path) and p.function[:4] == "test"
        )
        frame = next((place.frame for place in tests), None)
        names = frame.f_locals if frame else {}
        return {name: show(names[name], _LONGEST_VARIABLE) for name in names if name.isidentifier()}

    def _text_of(self, error: BaseException) -> str:
        text = guarded(str, error)
        text = tr("(its __str__ failed)") if text is None else text[: 4 * _MOST_MESSAGE]
        return without_addresses(self.sources.without_folder(text))

    def _causes(self) -> list[str]:
        """A line for each exception in a group, or for the one that this was raised from."""
        error = self.error
        if isinstance(error, BaseExceptionGroup):
            causes = _members(error)
        else:
            causes = [error.__cause__] if error.__cause__ and self.is_in_learners_code else []
        lines = []
        for cause in causes[:_MOST_CAUSES]:
            said = shorten(f"{type(cause).__name__}: {self._text_of(cause)}".rstrip(": "), 200)
            if own := _shown(_places(cause.__traceback__), self.sources):
                said += f" ({self.sources.names[own[-1].path]}:{own[-1].line})"
            lines.append(tr("from {cause}", cause=said))
        return [*lines, "…"] if len(causes) > _MOST_CAUSES else lines

    def _comparison(
        self, compared: tuple[str, Any, Any] | None, parameters: Collection[str]
    ) -> Comparison | None:
        in_checks = [place for place in self.stack if self.sources.is_check(place.path)]
        if not in_checks or not in_checks[-1].frame:
            return None
        place, frame = in_checks[-1], in_checks[-1].frame
        match self._assertion_at(place):
            case ast.Assert(test=ast.Compare(left=left, comparators=[right])) if compared:
                if place is not self.stack[-1]:
                    return None
            case ast.Expr(value=ast.Call(args=[left, right, *_])):
                compared = _compared_by_unittest(self.stack)
            case _:
                unplaced = _compared_by_unittest(self.stack)
                return compare(*unplaced, is_sided=False) if unplaced else None
        if compared is None:
            return None
        operator, left_value, right_value = compared
        expected = Sides(frame, self.sources, parameters).expected(left, right)
        if expected is left:
            return compare(_MIRRORED.get(operator, operator), right_value, left_value)
        return compare(operator, left_value, right_value, is_sided=expected is right)

    def _assertion_at(self, place: Place) -> ast.stmt | None:
        """The `assert` or `assertEqual` there. Parsing it alone is far quicker than its file."""
        lines, last = self.sources.lines(place.path), place.line
        for first in reversed(range(min(last, len(lines)))):
            if keyword := _ASSERT.search(lines[first]):
                for stop in range(last, min(last + _LONGEST_ASSERTION, len(lines)) + 1):
                    with contextlib.suppress(SyntaxError):
                        source = "\n".join(lines[first:stop])[keyword.start(1) :]
                        found = syntax.parse(source).body[0]
                        return found if first + (found.end_lineno or 0) >= last else None
                break
        return None


def syntax_failure(error: Exception, path: str, sources: Sources) -> Failure:
    """The failure of a file that `compile` refused."""
    kind, name = type(error).__name__, sources.names[path]
    line = getattr(error, "lineno", None) or 1
    complaint = getattr(error, "msg", None) or str(error)
    if is_binary(sources.texts[name]):
        return Failure(
            "SyntaxError",
            tr("{file} is not plain text: it holds null bytes.", file=name),
            name,
            sources.texts[name].partition("\0")[0].count("\n") + 1,
            tr("Save it from a code editor, as UTF-8."),
        )
    whole_line = "".join(sources.lines(path)[line - 1 : line])
    pasted = not_python(sources.texts[name], whole_line) or pasted_character(complaint, whole_line)
    message = f"{kind}: {complaint}. {pasted}" if pasted else f"{kind}: {complaint}"
    frame = Frame(name, line, "<module>", sources.line(path, line).strip())
    return Failure(kind, message, name, line, "" if pasted else explain(kind, ""), [frame])


def _compared_by_unittest(stack: Sequence[Place]) -> tuple[str, Any, Any] | None:
    for place in stack:
        if place.function == "assertEqual" and place.frame:
            names = place.frame.f_locals
            if "first" in names and "second" in names:
                return "==", names["first"], names["second"]
    return None


def _members(error: BaseException) -> list[BaseException]:
    """The exceptions in a group, however deeply they are nested."""
    if isinstance(error, BaseExceptionGroup):
        return [member for each in error.exceptions for member in _members(each)]
    return [error]


def _is_test_runner(place: Place) -> bool:
    return bool(place.frame and place.frame.f_globals.get("__name__") == "unittest.main")


def _place(frame: FrameType, line: int | None) -> Place:
    code = frame.f_code
    return Place(code.co_filename, line or code.co_firstlineno, code.co_name, frame)


def _places(traceback: TracebackType | None) -> list[Place]:
    places = []
    while traceback:
        places.append(_place(traceback.tb_frame, traceback.tb_lineno))
        traceback = traceback.tb_next
    return places


def _shown(stack: Iterable[Place], sources: Sources) -> list[Place]:
    own = [place for place in stack if place.path in sources.names]
    if len(own) > _OUTER_FRAMES + _INNER_FRAMES + 1:
        del own[_OUTER_FRAMES:-_INNER_FRAMES]
    return own


def _function_at(place: Place, lines: list[str]) -> tuple[list[str], int | None]:
    """The source of the function around `place`, and the index of that line in it."""
    index = place.line - 1
    if not 0 <= index < len(lines):
        return [], None
    for start in range(index, -1, -1):
        if (found := _DEFINITION.match(lines[start])) and found[2] == place.function:
            break
    else:
        return [lines[index].strip()], 0
    margin, end = len(found[1]), index + 1
    while end < len(lines) and not lines[end][: margin + 1].strip():
        end += 1
    while not lines[end - 1].strip():
        end -= 1
    return [shorten(line.removeprefix(found[1]), 300) for line in lines[start:end]], index - start


def _libraries_under(place: Place, stack: Sequence[Place], sources: Sources) -> str:
    """The packages that lie between `place` and the next frame of the code or the checks."""
    start = next(index for index, each in enumerate(stack) if each is place)
    names = []
    for each in stack[start + 1 :]:
        if each.path in sources.names or sources.is_check(each.path):
            break
        module = str(each.frame.f_globals.get("__name__")) if each.frame else ""
        # Not what imports a module, nor bugkata's own way of stopping a check.
        if not each.path.startswith("<") and not module.startswith(("grader.", "importlib")):
            names.append(module.partition(".")[0])
    return ", ".join(filter(None, dict.fromkeys(names)))
