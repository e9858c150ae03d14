"""The solution as a difference from the learner's own files."""

from collections.abc import Mapping
from difflib import unified_diff

from grader.core.text.language import tr


def solution_diff(answer: Mapping[str, str], solution: Mapping[str, str]) -> list[str]:
    lines: list[str] = []
    for name, fixed in solution.items():
        labels = tr("{file} (yours)", file=name), tr("{file} (solution)", file=name)
        old = answer.get(name, "").splitlines()
        lines += unified_diff(old, fixed.splitlines(), *labels, lineterm="")
    return lines
