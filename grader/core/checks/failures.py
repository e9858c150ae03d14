"""Describes a failure by the learner's own code and the check's source, and nothing else."""

import ast
import contextlib
import re
from collections.abc import Iterable, Sequence
from types import FrameType, TracebackType
from typing import Any, NamedTuple

from grader.core.checks.explanations import explain, pasted_character
from grader.core.checks.keyboard import CheckStopped
from grader.core.checks.report import Comparison, Failure, Frame
from grader.core.checks.sources import Sources
from grader.core.checks.values import compare, guarded, shorten, variables, without_addresses
from grader.core.text import syntax
from grader.core.text.charsets import is_binary
from grader.core.text.language import tr

_OUTER_FRAMES, _INNER_FRAMES = 3, 3
_MOST_MESSAGE = 2000
_LONGEST_ASSERTION = 60
_DEFINITION = re.compile(r"(\s*)(?:async\s+)?def\s+(\w+)")
_ASSERT = re.compile(r"(?:^|[:;])\s*(assert\b)")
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
        if not self.is_in_learners_code and isinstance(error, BaseExceptionGroup):
            self.stack += _places(error.exceptions[0].__traceback__)
        kind = error.kind if isinstance(error, CheckStopped) else type(error).__name__
        self.failure = locate(Failure(kind, kind), self.stack, sources)

    @property
    def is_in_learners_code(self) -> bool:
        return any(place.path in self.sources.names for place in self.stack)

    def in_detail(self, compared: tuple[str, Any, Any] | None = None) -> Failure:
        """The failure with its message and values. `compared` is the last failed comparison."""
        error, failure = self.error, self.failure
        text = guarded(str, error)
        text = tr("(its __str__ failed)") if text is None else text[: 4 * _MOST_MESSAGE]
        text = without_addresses(self.sources.without_folder(text))
        if isinstance(error, SyntaxError) and error.filename in self.sources.names:
            return syntax_failure(error, error.filename or "", self.sources)
        if isinstance(error, SyntaxError) and self.sources.is_check(error.filename or ""):
            failure.check_file = self.sources.check_name(error.filename or "")
            failure.check_file_line = error.lineno
        if isinstance(error, CheckStopped):
            failure.message = text
        elif isinstance(error, AssertionError) and not self.is_in_learners_code:
            failure.comparison = self._comparison(compared)
            if failure.comparison and (summary := _PYTESTS_SUMMARY.search(text)):
                failure.remark = shorten(text[: summary.start()].removesuffix("\n"), _MOST_MESSAGE)
                text = text[: summary.end()]
            failure.message = text or failure.kind
        else:
            failure.message = f"{failure.kind}: {text}" if text else failure.kind
            failure.explanation = explain(failure.kind, text)
            if failure.kind in ("Skipped", "XFailed", "Exit") and self.is_in_learners_code:
                failure.explanation = tr("Your code called on pytest to stop: take that call out.")
        failure.message = shorten(failure.message, _MOST_MESSAGE)
        add_variables(failure, self.stack, self.sources)
        return failure

    def _comparison(self, compared: tuple[str, Any, Any] | None) -> Comparison | None:
        for place in self.stack:
            if place.function == "assertEqual" and place.frame:
                names = place.frame.f_locals
                if "first" in names and "second" in names:
                    return compare("==", names["first"], names["second"])
        test = self._failed_assertion()
        if compared is None or not isinstance(test, ast.Compare) or len(test.ops) > 1:
            return None
        operator, left, right = compared
        if operator == "==" and _is_given(test.left) and not _is_given(test.comparators[0]):
            left, right = right, left
        return compare(operator, left, right)

    def _failed_assertion(self) -> ast.expr | None:
        """The test of the `assert` that failed. Parsing it alone is far quicker than its file."""
        if not self.stack or not self.sources.is_check(self.stack[-1].path):
            return None
        lines, last = self.sources.lines(self.stack[-1].path), self.stack[-1].line
        for first in reversed(range(min(last, len(lines)))):
            if keyword := _ASSERT.search(lines[first]):
                for stop in range(last, min(last + _LONGEST_ASSERTION, len(lines)) + 1):
                    with contextlib.suppress(SyntaxError):
                        text = "\n".join(lines[first:stop])[keyword.start(1) :]
                        return getattr(syntax.parse(text).body[0], "test", None)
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
    pasted = pasted_character(complaint, whole_line)
    message = f"{kind}: {complaint}. {pasted}" if pasted else f"{kind}: {complaint}"
    frame = Frame(name, line, "<module>", sources.line(path, line).strip())
    return Failure(kind, message, name, line, "" if pasted else explain(kind, ""), [frame])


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


def _is_given(node: ast.expr) -> bool:
    """Whether this side of a comparison is what the check expects, and not what it got."""
    if isinstance(node, ast.Name):
        return node.id.lower().startswith(("expect", "want"))
    return not any(isinstance(each, ast.Name) for each in ast.walk(node))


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
