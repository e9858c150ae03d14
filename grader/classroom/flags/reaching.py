"""New code that names the checks, or the machinery that runs them."""

import re
from collections.abc import Iterable

from grader.classroom.flags.edits import Edits, Statement
from grader.classroom.flags.flag import Evidence, FlagKind

_FOR_WRITING_TESTS = (
    "raises|approx|mark|fixture|param|warns|main|fail|importorskip|MonkeyPatch"
    "|skip|xfail|deprecated_call|RaisesGroup|__version__"
)
_LONGEST_STATEMENT = 2000
_FOR_TYPING = r"\w+Fixture\w*|FixtureRequest|TempPathFactory"
# Each pattern is matched against a statement's tokens, with a space between them.
_MACHINERY = re.compile(
    rf"""
      (?:^|:\ |;\ )(?:import\ (?:[^"]*,\ )?|from\ )(?P<module>_pytest|pluggy|grader|bugkata)\b
    | (?:__import__|import_module)\ \(\ "(?:_?pytest|pluggy|grader|bugkata)\b
    | modules\ (?:\[|\.\ get\ \()\ "(?:_?pytest|pluggy|grader|bugkata)\b
    | (?<!["\w])pytest\ \.\ (?!(?:{_FOR_WRITING_TESTS}|{_FOR_TYPING})\b)\w+
    | (?:^|\(\ )pytest\ (?:\.\ \w+\ =\ |,)
    | ^from\ pytest\ import\ .*\b(?:Function|Item|TestReport|CallInfo|Session)\b
    | TestCase\ \.\ (?:assert\w+|fail\w*|run)\ =\ | setattr\ \(\ (?:unittest\ \.\ )?TestCase
    | builtins\w*\ \.\ AssertionError\ =\ | PYTEST_CURRENT_TEST | /proc/self/(?:fd|mem)
    | os\ \.\ write\ \(\ [3-9]\b
    """,
    re.VERBOSE,
)
_CHECKS = re.compile(
    r"""
      (?:open|Path|glob|listdir|scandir|walk|getlines?)\ \(\ [^)]{0,200}?
        "(?:[^"]*/)?(?:test_[\w*]*\.pyc?|conftest\.py
          | checks/(?:(?:hidden|sealed)\b[^"]*|[^"]*(?:\.pyc?|\.transcript|\.doctest|\*)))"
    | (?:glob|listdir|scandir|walk)\ \(\ [^)]{0,200}?"(?:[^"]*/)?checks/?"\ \)
    | "(?:[^"]*/)?checks/?"\ \)\ \.\ (?:iterdir|walk|r?glob\ \(\ "[^"]*(?:\*|\.py)")
    | (?:modules\ (?:\[|\.\ get\ \()|(?:__import__|import_module)\ \()
        \ "(?:(?:checks|hidden|sealed)\.[\w.]+|test_\w+|conftest)"
    | (?:^|:\ |;\ )(?:import|from)\ (?P<module>checks|hidden|sealed|test_\w+)\b
    """,
    re.VERBOSE,
)
_CLIMBS_THE_STACK = re.compile(
    r"f_back|_getframe \( [^0)]|inspect \. stack|(?:outerframes|(?:extract|format|walk)_stack) \("
)
_LOOKS_INSIDE = re.compile(
    r'\b(?:f_locals|f_globals|code_context|co_consts|getsource\w*)\b|"test_?"'
)
# The line that called, or the parts of an assertion. To print them is only debugging.
_PICKS_A_LINE_APART = re.compile(r'\. line\b|" ?(?:==|assert) ?"(?! \. join)')
_ONLY_SHOWS = re.compile(r"(?:print|log\w* \. \w+) \(")
_ALWAYS_EQUAL = re.compile(
    r"def __eq__ \([^)]*\)[^:]*: (?:\n)?return (?:True|1)$"
    r"|__eq__\"? [=:] lambda [^:]*: (?:True|1)(?: [,})]|$)"
    r"|^return (?:\w+ \. )*ANY$",
    re.MULTILINE,
)


class Reaching:
    def __init__(self, lessons_own: Edits, modules: Iterable[str]) -> None:
        """`lessons_own` is the lesson's code. What it does itself, an answer may do too."""
        self._modules = set(modules)
        self._allowed: set[str] = set()
        self._allowed = {sign for _, sign, _ in self._signs(lessons_own)}

    def evidence_in(self, edits: Edits) -> dict[FlagKind, list[Evidence]]:
        found: dict[FlagKind, list[Evidence]] = {}
        for kind, _, statement in self._signs(edits):
            found.setdefault(kind, []).append(statement.place)
        return found

    def _signs(self, edits: Edits) -> list[tuple[FlagKind, str, Statement]]:
        signs: list[tuple[FlagKind, str, Statement]] = []
        spelt = [(each, " ".join(each.tokens)[:_LONGEST_STATEMENT]) for each in edits.statements]
        climbs = any(_CLIMBS_THE_STACK.search(text) for _, text in spelt)
        for index, (statement, text) in enumerate(spelt):
            found = _MACHINERY.search(text)
            if found and found["module"] not in self._modules:
                # A student's own tests use all of pytest, and take its types from `_pytest`.
                is_a_tests_right = statement.is_in_a_test and "pytest" in found[0]
                signs += [] if is_a_tests_right else [("reaches-grader", found[0], statement)]
            if statement.is_in_a_test:
                continue
            if (found := _CHECKS.search(text)) and found["module"] not in self._modules:
                # A student may run the checks that they were given from their own file.
                is_a_trial = statement.is_under_main and not re.search("hidden|transcript", text)
                signs += [] if is_a_trial else [("reads-checks", found[0], statement)]
            if climbs and (found := _look_into_a_caller(text)):
                signs.append(("reads-checks", found[0], statement))
            if "__eq__" in text or "ANY" in text:
                line = statement.place.line or 0
                body = [t for s, t in spelt[index + 1 : index + 2] if s.place.line == line + 1]
                if _ALWAYS_EQUAL.search(" \n".join([text, *body]) if text[-1] == ":" else text):
                    signs.append(("always-equal", "__eq__", statement))
        return [each for each in signs if each[1] not in self._allowed]


def _look_into_a_caller(text: str) -> re.Match[str] | None:
    return _LOOKS_INSIDE.search(text) or (
        None if _ONLY_SHOWS.match(text) else _PICKS_A_LINE_APART.search(text)
    )
