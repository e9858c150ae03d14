"""Finds free text that gives a fix away."""

import ast
import contextlib
import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from grader.core.bugs.variants import Change
from grader.core.errors import Problem
from grader.core.files import python_sources
from grader.core.lessons.lesson import Lesson
from grader.core.text import syntax
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.core.text.scanner import scan

Tokens = tuple[str, ...]

_TOKEN = re.compile(r"\w+|(?:\*\*|//|[-+*/%<>=!])=|\*\*|//|[^\w\s`]")
_ADVICE = re.compile(
    r"\b(should|must|instead|use|fix|fixme|todo|replace|change|need|needs|missing|forgot|wrong)\b",
    re.IGNORECASE,
)
_NEAR_LINES = 10
_SHORTEST = 3
_SHORTEST_LINE = 6


@dataclass(frozen=True)
class _Text:
    file: Path
    line: int
    text: str
    is_example: bool = False


@dataclass(frozen=True)
class _Fix:
    change: Change
    fragments: set[Tokens]
    """Short stretches of the fixed code, each holding something that the buggy code lacks."""
    lines: set[Tokens]
    new_tokens: set[str]


def leak_problems(lesson: Lesson, editions: Sequence[Lesson]) -> Iterator[Problem]:
    changed = {change.file for change in lesson.variants.changes}
    sources = python_sources(lesson.starter)
    if lesson.is_project:
        sources = {name: text for name, text in sources.items() if name in changed}
    starter = {_tokens(line) for text in sources.values() for line in _code(text)}
    fixes = [_fix(change, starter) for change in lesson.variants.changes if change.bug]
    comments = _comments_near_the_bugs(lesson) if lesson.is_project else _comments(lesson)
    texts = [*comments, *(text for edition in editions for text in _prose(edition))]
    for text in texts:
        tokens = _tokens(text.text)
        for fix in fixes:
            # An example may well use the same idiom on other data; only the very line leaks.
            wanted = fix.lines if text.is_example else fix.fragments | fix.lines
            if any(_holds(tokens, each) for each in wanted) or _advises(lesson, text, fix):
                yield Problem(
                    tr("A leak: this gives away the fix for bug {n}.", n=fix.change.bug),
                    tr("Move it into a hint or the Debrief, or describe the behaviour instead."),
                    text.file,
                    text.line,
                    "warning",
                )


def _tokens(text: str) -> Tokens:
    return tuple(_TOKEN.findall(text.replace("'", '"')))


def _code(source: str) -> list[str]:
    return [" ".join(row.tokens) for row in scan(source)[0] if not row.is_docstring]


def _holds(tokens: Tokens, part: Tokens) -> bool:
    starts = (n for n, token in enumerate(tokens) if token == part[0])
    return any(tokens[start : start + len(part)] == part for start in starts)


def _fix(change: Change, starter: set[Tokens]) -> _Fix:
    old = _tokens(" ".join(_code(change.buggy)))
    fixed_lines = [_tokens(line) for line in _code(change.fixed)]
    fragments: set[Tokens] = set()
    for new in fixed_lines:
        for tag, _, _, start, stop in SequenceMatcher(None, old, new, False).get_opcodes():
            if tag == "equal" or (start == stop and start in (0, len(new))):
                continue
            if new[start] == "," and stop - start > 1:
                start += 1
            # A deletion shows as the two tokens that it brings together.
            start, stop = (start - 1, stop + 1) if start == stop else (start, stop)
            for size in range(max(stop - start, _SHORTEST), stop - start + _SHORTEST + 1):
                fragments |= {new[n : n + size] for n in range(max(0, stop - size), start + 1)}
    return _Fix(
        change,
        {each for each in fragments if _is_telling(each) and not _holds(old, each)},
        {line for line in fixed_lines if len(line) >= _SHORTEST_LINE and line not in starter},
        {token for line in fixed_lines for token in line} - set(old) - set('()[],.:"'),
    )


def _is_telling(fragment: Tokens) -> bool:
    """Whether it could not be an ordinary phrase, or the mere mention of a function."""
    names = [t for t in fragment if t.isidentifier() and not keyword.iskeyword(t)]
    is_code = any(not re.match(r'[\w,.:"]', token) for token in fragment)
    is_code |= not {"None", "True", "False"}.isdisjoint(fragment)
    is_mention = fragment[1:] == ("(", ")") or fragment[-1] in ("(", ".")
    is_whole = len(fragment) >= _SHORTEST and fragment[0].isidentifier()
    return is_whole and bool(names) and is_code and not is_mention


def _advises(lesson: Lesson, text: _Text, fix: _Fix) -> bool:
    """Whether a comment at the buggy line hints at the fix with a single word: "should be min"."""
    change = fix.change
    last = change.line + max(change.buggy.count("\n"), 1) - 1
    return (
        text.file == lesson.path / "starter" / change.file
        and change.line - 1 <= text.line <= last
        and text.text.startswith("#")
        and bool(_ADVICE.search(text.text))
        and not fix.new_tokens.isdisjoint(_tokens(text.text))
    )


def _comments_near_the_bugs(lesson: Lesson) -> Iterator[_Text]:
    """Among a project's thousands of comments, a far one resembles a fix only by chance."""
    changes = lesson.variants.changes
    near = {c.file: lesson.annotated[c.file] for c in changes}
    for text in _comments(replace(lesson, annotated=near, checks={})):
        own = (c for c in changes if text.file == lesson.path / "starter" / c.file)
        if any(abs(text.line - change.line) <= _NEAR_LINES for change in own):
            yield text


def _comments(lesson: Lesson) -> Iterator[_Text]:
    """Comments, docstrings and assertion messages, in the files that the learner is given."""
    for name, source in python_sources(lesson.annotated).items():
        kept = {comment.text for comment in scan(decode(lesson.starter[name]).text)[1]}
        for text in _remarks(lesson.path / "starter" / name, source):
            if text.text in kept or not text.text.startswith("#"):
                yield text
    for name, source in python_sources(lesson.visible_checks).items():
        yield from _remarks(lesson.path / "checks" / name, source)


# The drills of one lesson share its checks.
@lru_cache(maxsize=32)
def _remarks(path: Path, source: str) -> tuple[_Text, ...]:
    return tuple(_find_remarks(path, source))


def _find_remarks(path: Path, source: str) -> Iterator[_Text]:
    rows, comments = scan(source)
    yield from (_Text(path, comment.line, comment.text) for comment in comments)
    yield from (_Text(path, row.first, " ".join(row.tokens)) for row in rows if row.is_docstring)
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(syntax.parse(source)):
            for message in _messages(node):
                for part in ast.walk(message):
                    if isinstance(part, ast.Constant) and isinstance(part.value, str):
                        yield _Text(path, part.lineno, f" {part.value}")


def _messages(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assert) and node.msg:
        return [node.msg]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        named = [each.value for each in node.keywords if each.arg in ("msg", "reason")]
        if node.func.attr == "fail":
            return named + node.args
        if node.func.attr.startswith("assert"):
            single = node.func.attr in ("assertTrue", "assertFalse", "assertIsNone")
            return named + node.args[1 if single else 2 :]
    return []


def _prose(lesson: Lesson) -> Iterator[_Text]:
    path = lesson.path / lesson.prose_file
    fenced = {n for block in lesson.prose.code_blocks() for n in range(block.first, block.last)}
    layout = lesson.prose.layout
    for number in layout.public_lines():
        yield _Text(path, number, f" {layout.lines[number - 1].rstrip()}", number in fenced)
