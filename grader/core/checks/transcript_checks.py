"""Runs the dialogues of a transcript, each as one check."""

import getpass
import io
import os
import runpy
import sys
from collections import Counter
from collections.abc import Iterator
from types import ModuleType
from typing import Any, TextIO

import pytest

from grader.core.checks.learner_modules import LearnerModules
from grader.core.checks.limits import KEPT_OUTPUT_BYTES
from grader.core.checks.report import Comparison
from grader.core.checks.transcripts import Dialogue, on_screen, parting, read_dialogues
from grader.core.checks.values import shorten
from grader.core.checks.written_check import Mismatch, WrittenCheck
from grader.core.files import module_name
from grader.core.text.language import tr

_LINES_BEFORE = 15
_MOST_READS_PAST_THE_END = 3
_LONGEST_LINE = 300


class TranscriptFile(pytest.File):
    def __init__(self, *, modules: LearnerModules, **options: Any) -> None:
        super().__init__(**options)
        self.modules = modules

    def collect(self) -> Iterator[pytest.Item]:
        uses: Counter[str] = Counter()
        for dialogue in read_dialogues(self.modules.sources.text(str(self.path))):
            name = dialogue.title or dialogue.command
            uses[name] += 1
            name += f" ({uses[name]})" if uses[name] > 1 else ""
            yield _DialogueCheck.from_parent(
                self, name=name, dialogue=dialogue, modules=self.modules
            )


class _DialogueCheck(pytest.Item, WrittenCheck):
    def __init__(self, *, dialogue: Dialogue, modules: LearnerModules, **options: Any) -> None:
        super().__init__(**options)
        self._dialogue = dialogue
        self._modules = modules
        self.file, self.line = self.nodeid.partition("::")[0], dialogue.line
        self.source = [f"$ python {dialogue.command}"]

    def runtest(self) -> None:
        screen = _Screen(sys.stdout)
        keyboard = _Keyboard(self._dialogue.typed, screen)
        usual = sys.stdin, sys.stdout, sys.argv, sys.path.copy(), getpass.getpass
        getpass.getpass = lambda prompt="Password: ", *_others, **_options: input(prompt)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
        sys.stdout = io.TextIOWrapper(screen, "utf-8", newline="\n", write_through=True)
        is_left_waiting = False
        try:
            with self._modules.afresh():
                self._run_script()
        except BaseException as error:
            is_left_waiting = isinstance(error, EOFError | _StillAsking) and keyboard.has_ended
            if not is_left_waiting:
                screen.pass_on()
                raise
        finally:
            sys.stdin, sys.stdout, sys.argv, sys.path[:], getpass.getpass = usual
        expected, actual = self._dialogue.lines, on_screen(screen.shown.decode(errors="replace"))
        if is_left_waiting:
            actual.append(tr("(it waits for more input)"))
        place = parting(expected, actual)
        if place or is_left_waiting:
            # The comparison stops at the first difference, and would hide debugging prints.
            if len(actual) > len(expected) + is_left_waiting:
                screen.pass_on()
            raise _mismatch(expected, actual, *place or (len(expected), len(actual) - 1))

    def _run_script(self) -> None:
        first, *arguments = self._dialogue.words
        try:
            if first == "-m":
                sys.argv = arguments
                runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
            else:
                sys.argv = [first, *arguments]
                self._run_file(module_name(first.removeprefix("./")))
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                print(leaving.code)

    def _run_file(self, module: str) -> None:
        """As Python does: in no package, and with the files beside it on the import path."""
        script, usual = ModuleType("__main__"), sys.modules["__main__"]
        script.__file__ = self._modules.get_filename(module)
        if "." in module:
            sys.path.insert(0, os.path.dirname(script.__file__))
        sys.modules["__main__"] = script
        try:
            exec(self._modules.get_code(module), vars(script))
        finally:
            sys.modules["__main__"] = usual


class _StillAsking(BaseException):
    """No Exception, so that a script's own `except Exception: ask again` lets it through."""


class _Screen(io.BytesIO):
    def __init__(self, output: TextIO) -> None:
        self.shown = bytearray()
        self._output = output
        self._passed_on = 0

    def write(self, data: Any) -> int:
        self.shown += data
        # The limit on printing stops a loop that prints for ever.
        if len(self.shown) > KEPT_OUTPUT_BYTES:
            self.pass_on()
        return len(data)

    def pass_on(self) -> None:
        """Print the dialogue so far, for a failure whose comparison does not show it."""
        self._output.write(self.shown[self._passed_on :].decode(errors="replace"))
        self._passed_on = len(self.shown)


class _Keyboard(io.RawIOBase):
    """Gives one line at a time, as a terminal does, and shows each on the screen."""

    def __init__(self, typed: list[str], screen: _Screen) -> None:
        self._waiting = [f"{line}\n".encode() for line in typed]
        self._screen = screen
        self._reads_past_the_end = 0

    @property
    def has_ended(self) -> bool:
        return self._reads_past_the_end > 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._waiting:
            self._reads_past_the_end += 1
            if self._reads_past_the_end > _MOST_READS_PAST_THE_END:
                raise _StillAsking
            return 0
        line = self._waiting.pop(0)
        given, rest = line[: len(buffer)], line[len(buffer) :]
        self._waiting[:0] = [rest] if rest else []
        buffer[: len(given)] = given
        return self._screen.write(given)


def _mismatch(expected: list[str], actual: list[str], here: int, there: int) -> Mismatch:
    def line_of(lines: list[str], index: int) -> str:
        if index >= len(lines):
            return tr("(the program ends)")
        return shorten(lines[index], _LONGEST_LINE) or tr("(an empty line)")

    def quoted(lines: list[str], index: int) -> str:
        is_text = index < len(lines) and lines[index]
        return f'"{line_of(lines, index)}"' if is_text else line_of(lines, index)

    wanted, got = line_of(expected, here), line_of(actual, there)
    before = [f"  {shorten(line, _LONGEST_LINE)}" for line in actual[:there]]
    if len(before) > _LINES_BEFORE:
        before[:-_LINES_BEFORE] = ["  …"]
    said = {"n": there + 1, "got": quoted(actual, there), "wanted": quoted(expected, here)}
    if _is_one_too_many(expected[here:], actual[there:]):
        message = tr("Output line {n}, {got}, should not be printed", **said)
        changes = [f"+ {got}"]
    else:
        message = tr("Output line {n} is {got}, and should be {wanted}", **said)
        changes = [f"- {wanted}", f"+ {got}"]
    return Mismatch(message, Comparison("==", got, wanted, wanted, [*before, *changes]))


def _is_one_too_many(expected: list[str], actual: list[str]) -> bool:
    """Whether the first line of `actual` is an extra, after which all that is expected comes."""
    rest = iter(actual[1:])
    is_printed = bool(actual) and actual[0] != tr("(it waits for more input)")
    return is_printed and all(line in rest for line in expected)
