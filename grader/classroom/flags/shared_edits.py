"""Finds the comments, code and tests that hand-ins share beyond the fix, in linear time."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from grader.classroom.flags.edits import Edits, Statement
from grader.classroom.flags.flag import MOST_OTHERS, Evidence, flag
from grader.classroom.flags.vocabulary import Vocabulary
from grader.core.checks.report import Json
from grader.core.text.language import plural

_MOST_REMARKS, _MOST_STATEMENTS = 24, 48
# A statement that more students have is a natural one. This also bounds the search for pairs.
_MOST_WITH_A_RARE_STATEMENT = 12
_FEWEST_STATEMENTS, _FEWEST_TEST_STATEMENTS, _FEWEST_INVENTIONS = 5, 3, 3
# A rewrite as large as this does not come about twice, however many have it.
_STATEMENTS_IN_A_REWRITE, _INVENTIONS_IN_A_REWRITE = 8, 4
# What nearly all of a class has, its instructor asked for.
_SMALLEST_CLASS, _NEARLY_ALL = 20, 0.9
_BUCKETS = 256


@dataclass(slots=True)
class _Version:
    """One answer, with all who handed it in."""

    telling: "array[int]"
    """The prints that are evidence each by itself."""
    statements: "array[int]"
    paths: dict[str, str] = field(default_factory=dict)
    """By owner, one of their hand-ins."""


class SharedEdits:
    """`add` every hand-in, then `settle`, and only then ask. A print is a hash of 8 bytes."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._versions: dict[str, _Version] = {}
        self._owners: set[str] = set()
        self._holders: dict[int, dict[str, str]] = {}
        """By each print that several owners have, their paths."""

    def add(self, key: str, edits: Callable[[], Edits], owner: str, path: str) -> None:
        """`edits` is called only for an answer whose `key` is new."""
        self._owners.add(owner)
        if key not in self._versions:
            telling, statements = self._prints(edits())
            self._versions[key] = _Version(array("q", telling), array("q", statements))
        version = self._versions[key]
        if version.telling or version.statements:
            version.paths.setdefault(owner, path)

    def settle(self) -> None:
        repeated = self._repeated()
        for version in self._versions.values():
            for each in repeated.intersection(version.telling):
                self._holders.setdefault(each, {}).update(version.paths)
            for each in repeated.intersection(version.statements):
                holders = self._holders.setdefault(each, {})
                if len(holders) <= _MOST_WITH_A_RARE_STATEMENT:
                    holders.update(islice(version.paths.items(), _MOST_WITH_A_RARE_STATEMENT + 1))

    def _repeated(self) -> set[int]:
        """Most prints occur once. Counting them a bucket at a time keeps each to its 8 bytes."""
        buckets = [array("q") for _ in range(_BUCKETS)]
        for version in self._versions.values():
            for each in chain(version.telling, version.statements):
                buckets[each % _BUCKETS].extend([each] * min(len(version.paths), 2))
        return {each for bucket in buckets for each, n in Counter(bucket).items() if n > 1}

    def flags_for(self, key: str, edits: Callable[[], Edits], owner: str) -> list[Json]:
        """`edits` is called only if there is something to show."""
        if not (version := self._versions.get(key)):
            return []
        telling = [each for each in version.telling if self._is_telling(each)]
        shared = self._rare_by_other(version, owner)
        if not telling and not shared:
            return []
        places, statements = self._prints(edits())
        evidence = [place for each in telling for place in places.get(each, ())]
        close = {}
        for other, prints in shared.items():
            same = [statements[each] for each in prints if each in statements]
            if self._is_enough(same):
                evidence += (each.place for each in same)
                close[other] = self._holders[prints[0]][other]
        if not evidence:
            return []
        groups = [close, *sorted((self._holders[each] for each in telling), key=len)]
        # Only the first few of each group, or a large ring would take quadratic time.
        others = {o: p for group in groups for o, p in islice(group.items(), MOST_OTHERS + 1)}
        others.pop(owner, None)
        message = plural(
            max(len(others), len(groups[-1]) - 1),
            "It shares comments, code or tests beyond the fix itself with {n} other hand-in.",
            "It shares comments, code or tests beyond the fix itself with {n} other hand-ins.",
        )
        return [flag("shared-edit", message, evidence, others.values())]

    def _is_telling(self, each: int) -> bool:
        holders, everyone = len(self._holders.get(each, ())), len(self._owners)
        return holders > 1 and (everyone < _SMALLEST_CLASS or holders < _NEARLY_ALL * everyone)

    def _rare_by_other(self, version: _Version, owner: str) -> dict[str, list[int]]:
        shared: dict[str, list[int]] = {}
        for each in version.statements:
            holders = self._holders.get(each, {})
            for other in holders if len(holders) <= _MOST_WITH_A_RARE_STATEMENT else ():
                shared.setdefault(other, []).append(each)
        shared.pop(owner, None)
        return {o: prints for o, prints in shared.items() if len(prints) >= _FEWEST_TEST_STATEMENTS}

    def _is_enough(self, statements: list[Statement]) -> bool:
        are_tests = all(each.is_in_a_test for each in statements)
        fewest = _FEWEST_TEST_STATEMENTS if are_tests else _FEWEST_STATEMENTS
        return len(statements) >= fewest and self._count(statements) >= _FEWEST_INVENTIONS

    def _count(self, statements: Iterable[Statement]) -> int:
        return len({name for each in statements for name in self._vocabulary.inventions(each)})

    def _prints(self, edits: Edits) -> tuple[dict[int, list[Evidence]], dict[int, Statement]]:
        remarks = filter(self._vocabulary.is_distinctive, edits.remarks)
        telling = {_print(each.shape): [each.place] for each in islice(remarks, _MOST_REMARKS)}
        inventive: Iterator[Statement] = filter(self._vocabulary.inventions, edits.statements)
        statements = {_print(each.shape): each for each in islice(inventive, _MOST_STATEMENTS)}
        is_long = len(statements) >= _STATEMENTS_IN_A_REWRITE
        if is_long and self._count(statements.values()) >= _INVENTIONS_IN_A_REWRITE:
            telling[_print(str(sorted(statements)))] = [s.place for s in statements.values()]
        return telling, statements


def _print(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
