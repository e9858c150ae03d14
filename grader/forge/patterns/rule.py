"""A bug pattern, and the rule that finds where it can be planted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.forge.patterns.source_edits import Edit, Source

Edits = Iterator[Edit]
Finder = Callable[[Source, Any], Edits]


@dataclass(frozen=True)
class Pattern:
    """A kind of mistake. Its texts are English: apply `tr` where they are shown."""

    id: str  # Progress is keyed by it, so it never changes.
    title: str
    hint: str
    debrief: str
    natural: bool  # False for blunt faults, which only measure the checks.


@dataclass(frozen=True)
class Rule:
    pattern: Pattern
    nodes: type | tuple[type, ...]
    find: Finder


def rule(
    id: str,
    nodes: type | tuple[type, ...],
    title: str,
    hint: str,
    debrief: str,
    *,
    natural: bool = True,
) -> Callable[[Finder], Rule]:
    """Make a rule of a function that proposes edits for each node of the given types."""
    return lambda find: Rule(Pattern(id, title, hint, debrief, natural), nodes, find)
