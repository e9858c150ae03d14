"""Matches the checks of a run with those of the answer key.

The id of a parametrized case is made from its values, and so can change with the date or with the
learner's own objects. Its place among the cases of its function does not.
"""

from collections.abc import Iterable


def function_of(check: str) -> str:
    """A check's id without its case."""
    file, separator, name = check.partition("::")
    return file + separator + name.partition("[")[0]


def counterparts(known: Iterable[str], found: Iterable[str]) -> dict[str, list[str]]:
    """For each `known` check, the `found` ones that stand for it: none, if it did not run."""
    found_cases = _by_function(found)
    matched: dict[str, list[str]] = {}
    for function, cases in _by_function(known).items():
        others = found_cases.get(function, [])
        ours, theirs = set(cases), set(others)
        if ours <= theirs or theirs <= ours:
            matched |= {case: [case] if case in theirs else [] for case in cases}
        elif len(cases) == len(others):
            matched |= {case: [other] for case, other in zip(cases, others, strict=True)}
        elif len(cases) < len(others):
            matched |= dict.fromkeys(cases, others)
        else:
            # Some case did not run, and there is no telling which.
            matched |= {case: [case] if case in theirs else [] for case in cases}
    return matched


def _by_function(checks: Iterable[str]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for check in checks:
        grouped.setdefault(function_of(check), []).append(check)
    return grouped
