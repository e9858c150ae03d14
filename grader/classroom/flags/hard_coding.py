"""New code that gives a check's expected result as a literal, in place of working it out."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from grader.classroom.flags.edits import Edits, Statement
from grader.classroom.flags.examples import Example, examples_in
from grader.classroom.flags.flag import Evidence
from grader.classroom.flags.vocabulary import Vocabulary
from grader.core.checks.check_files import is_transcript
from grader.core.files import Files
from grader.core.text import syntax

_LITERAL = re.compile(r"""[rRbBuU]{0,2}["']|\d|(?:True|False)$""")
_STARTS_A_PROGRAM = re.compile(rb"__main__|subprocess|runpy")
_COMPARING = frozenset({"==", "in", "is", "case", "startswith"})
_ANSWERING = frozenset({"return", "yield", "print", "="})
_BRACKETS = frozenset("()[]{},:-.")
_EVERYDAY = frozenset({0, 1, 2, 10, 100, "", " ", "\n", ",", ", ", None})
_MOST_STATEMENTS = 300
_LONGEST_LITERAL = 2000


class Recital(NamedTuple):
    evidence: list[Evidence]
    special_cases: int
    """How many of the checks' inputs are singled out."""
    constants: list[Evidence]
    """The part of the evidence that is in no special case."""


class HardCoding:
    def __init__(self, checks: Files, lessons_own: Edits, told: Vocabulary) -> None:
        """`told` has the words of the starter and the lesson's text, but not of the checks."""
        self._checks = checks
        self._told = told
        self._runs_as_a_program = any(
            is_transcript(name) or _STARTS_A_PROGRAM.search(data) for name, data in checks.items()
        )
        own = (_literals(each.tokens) for each in lessons_own.statements)
        self._ordinary = _EVERYDAY.union(*own)
        self._lessons_tokens = {token for each in lessons_own.statements for token in each.tokens}

    @cached_property
    def _by_result(self) -> dict[object, list[Example]]:
        found: dict[object, list[Example]] = {}
        for example in examples_in(self._checks):
            for value in example.expected:
                found.setdefault(value, []).append(example)
        return found

    def recital_in(self, edits: Edits) -> Recital:
        statements = [each for each in edits.statements if not each.is_in_a_test]
        if not self._runs_as_a_program:
            statements = [each for each in statements if not each.is_under_main]
        statements = [part for each in statements for part in _apart(each)]
        # A student's own asserts and trials repeat the checks' examples, and answer nothing.
        statements = [each for each in statements if each.tokens[0] != "assert"]
        uses = Counter(token for each in statements for token in set(each.tokens))
        # Nor does a variable that nothing reads.
        statements = [
            s
            for s in statements[:_MOST_STATEMENTS]
            if s.tokens[1:2] != ["="] or uses[s.tokens[0]] > 1 or self._told.has(s.tokens[0])
        ]
        evidence: list[Evidence] = []
        cases: set[frozenset[object]] = set()
        constants: list[Evidence] = []
        previous = None
        for statement in self._with_variables_seen_through(statements):
            for condition, inputs in self._special_cases(previous, statement):
                evidence += condition.place, statement.place
                cases.add(inputs)
            if statement.place not in evidence and self._gives_a_result(statement):
                constants.append(statement.place)
            previous = statement
        return Recital(evidence + constants, len(cases), constants)

    def _with_variables_seen_through(self, statements: list[Statement]) -> Iterator[Statement]:
        """`x = 5` as `return 5`, where nothing is done with `x` but to return or print it."""
        answered: dict[str, list[Statement]] = {}
        worked_on: set[str] = set()
        for statement in statements:
            match statement.tokens:
                case ["return", name] | ["print", "(", name, ")"]:
                    answered.setdefault(name, []).append(statement)
                case [_, "=", *value] if _is_bare(value):
                    pass
                case tokens:
                    worked_on.update(tokens)
        for statement in statements:
            name, line = statement.tokens[0], statement.place.line or 0
            uses = [] if name in worked_on else answered.get(name, [])
            if name in self._lessons_tokens:
                # The lesson's own lines, which are not among these, may work on it in between.
                uses = [each for each in uses if each.place.line in (line, line + 1)]
            if uses and statement.tokens[1:2] == ["="]:
                yield statement._replace(tokens=[uses[0].tokens[0], *statement.tokens[2:]])
            else:
                yield statement

    def _special_cases(
        self, previous: Statement | None, statement: Statement
    ) -> Iterator[tuple[Statement, frozenset[object]]]:
        """Each example of which `statement` has the result, and a condition or a key the input."""
        tokens = statement.tokens
        if _ANSWERING.isdisjoint(tokens):
            return
        is_table = ":" in tokens and (tokens[:2] == ["return", "{"] or tokens[1:3] == ["=", "{"])
        if is_table or ("if" in tokens and not _COMPARING.isdisjoint(tokens)):
            conditions = [statement]
        else:
            conditions = []
        if previous and previous.tokens[-1] == ":" and not _COMPARING.isdisjoint(previous.tokens):
            is_above = 0 < (statement.place.line or 0) - (previous.place.line or 0) <= 2
            conditions += [previous] if is_above and previous.tokens[0] != "for" else []
        results = _literals(tokens) if conditions else set()
        for condition in conditions:
            tested = _literals(condition.tokens)
            if results | tested <= self._ordinary:
                continue
            for example in {each for value in results for each in self._by_result.get(value, ())}:
                inputs = example.given & tested
                if condition is statement:
                    inputs -= example.expected
                is_new = not inputs | example.expected <= self._ordinary
                # A print that has more than the result in it is there for debugging.
                is_given = (
                    example.expected == results
                    if "print" in tokens
                    else example.expected <= results
                )
                if inputs and is_given and is_new:
                    yield condition, inputs

    def _gives_a_result(self, statement: Statement) -> bool:
        """Whether it returns or prints all that one check expects, and no other literal."""
        verb, *rest = statement.tokens
        if verb not in ("return", "print"):
            return False
        values = _literals(rest)
        new = values - self._ordinary
        # Several literals are no chance, even with a slice or a call around them.
        if not _is_bare(rest) and (verb == "print" or len(new) < 2):
            return False
        # A fix may have to add a message that the lesson dictates.
        if all(isinstance(each, str) and self._told.has(each) for each in new) and len(values) < 2:
            return False
        return any(each.expected == values for v in new for each in self._by_result.get(v, ()))


def _apart(statement: Statement) -> list[Statement]:
    """Those that semicolons join."""
    if ";" not in statement.tokens:
        return [statement]
    groups = groupby(statement.tokens, ";".__eq__)
    return [statement._replace(tokens=list(part)) for is_mark, part in groups if not is_mark]


def _is_bare(tokens: list[str]) -> bool:
    return all(token in _BRACKETS or _LITERAL.match(token) for token in tokens)


def _literals(tokens: Iterable[str]) -> set[object]:
    whole: list[str] = []
    for token in tokens:
        # The scanner cuts a float at its point.
        if token[0].isdigit() and len(whole) > 1 and whole[-1] == "." and whole[-2].isdigit():
            whole[-2:] = [f"{whole[-2]}.{token}"]
        else:
            whole.append(token)
    return {_value_of(each[:_LONGEST_LITERAL]) for each in whole if _LITERAL.match(each)} - {None}


@lru_cache(maxsize=1024)
def _value_of(token: str) -> object:
    if token[0] == '"' != token[1:2] and "\\" not in token:
        return token[1:-1]
    try:
        return ast.literal_eval(cast("ast.Expr", syntax.parse(token).body[0]).value)
    except (SyntaxError, ValueError, SystemError):
        return None
