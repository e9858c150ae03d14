"""What a class's results add up to, gathered one result at a time."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.classroom.class_grader import Result
from grader.core.bugs.annotations import Bug
from grader.core.checks.report import Json, headline

_MOST_GROUPS = 2000
_NAMES_KEPT = 8


@dataclass
class FailureGroup:
    """Students whose code fails in the same way."""

    check: str
    hidden: bool
    example: Json
    students: list[str] = field(default_factory=list)
    count: int = 0


@dataclass
class Insights:
    scores: Counter[float] = field(default_factory=Counter)
    fixed: Counter[int] = field(default_factory=Counter)
    groups: dict[tuple[str, str], FailureGroup] = field(default_factory=dict)
    to_review: list[tuple[str, str]] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    knows_lateness: bool = False
    loading: int = 0
    """How many answers load: of the others, nobody knows which bugs they have."""
    with_progress: int = 0
    xp: int = 0
    opened_solution: int = 0
    hints: Counter[str] = field(default_factory=Counter)
    """How many students opened any hint, by bug."""
    reproduced: Counter[int] = field(default_factory=Counter)
    with_other_answers: list[str] = field(default_factory=list)

    def add(self, result: Result) -> None:
        student = result["student"]
        self.knows_lateness |= result["late"] is not None
        if result["late"]:
            self.late.append(student)
        if not result["graded"]:
            self.to_review.append((student, result["error"]["message"]))
            return
        if others := [
            each["file"] for each in result.get("unused", ()) if each.get("is_an_answer")
        ]:
            self.with_other_answers.append(f"{student} ({', '.join(others)})")
        self.scores[result["score"]] += 1
        if not result["error"]:
            self.loading += 1
        self.fixed.update(bug["number"] for bug in result["bugs"] if bug["fixed"])
        self.reproduced.update(bug["number"] for bug in result["bugs"] if bug["reproduced"])
        if progress := result["self_reported"]:
            self.with_progress += 1
            self.xp += progress["xp"]
            self.opened_solution += progress["solution"]
            self.hints.update({key.partition(".")[0] for key in progress["hints"]})
        failures = [(c["name"], c["hidden"], c["detail"]) for c in result["checks"] if c["detail"]]
        seen = set()
        for name, hidden, failure in (
            [("", False, result["error"])] if result["error"] else failures
        ):
            # The cases of one parametrized check are one way to fail, not many.
            check = name.partition("[")[0]
            if check not in seen:
                seen.add(check)
                self._group(check, hidden, failure, student)

    def _group(self, check: str, hidden: bool, failure: Json, student: str) -> None:
        how = headline(failure["message"])
        if not failure["comparison"]:
            how = re.sub(r"'[^']*'|\d+", "", how)
        key = (check, how if len(self.groups) < _MOST_GROUPS else failure["kind"])
        group = self.groups.setdefault(key, FailureGroup(check, hidden, failure))
        group.count += 1
        if len(group.students) < _NAMES_KEPT:
            group.students.append(student)

    def missed(self, bugs: Iterable[Bug]) -> list[tuple[Bug, int]]:
        """The bugs that some students left in, the commonest first."""
        counts = [(bug, self.loading - self.fixed[bug.number]) for bug in bugs]
        return sorted((each for each in counts if each[1]), key=lambda each: -each[1])

    @property
    def graded(self) -> int:
        return self.scores.total()

    @property
    def mean(self) -> float:
        return sum(score * n for score, n in self.scores.items()) / (self.graded or 1)

    @property
    def distribution(self) -> list[int]:
        """By tenth of the score; the eleventh count is of full marks."""
        counts = [0] * 11
        for score, n in self.scores.items():
            counts[int(score * 10 + 1e-9)] += n
        return counts

    @property
    def commonest(self) -> list[FailureGroup]:
        return sorted(self.groups.values(), key=lambda group: -group.count)
