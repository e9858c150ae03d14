"""What a class's results add up to, gathered one result at a time."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.classroom.attention import Attention, Mention
from grader.classroom.class_grader import Result
from grader.classroom.result_fields import has_mark, ids_in
from grader.core.bugs.annotations import Bug
from grader.core.checks.report import Json, headline

_MOST_GROUPS = 2000


@dataclass
class FailureGroup:
    """Students whose code fails in the same way."""

    check: str
    hidden: bool
    example: Json
    students: list[str] = field(default_factory=list)
    count: int = 0
    mentions: list[Mention] = field(default_factory=list)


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
    answers: int = 0
    """How many were run."""
    still_there: Counter[int] = field(default_factory=Counter)
    """How many left each bug's lines as they were, and fail of it."""
    lessons: dict[str, "Insights"] = field(default_factory=dict)
    """For a track: those of each lesson, from the students who handed it in."""
    attention: Attention = field(default_factory=Attention)

    def of(self, lesson: str) -> "Insights":
        return self.lessons.get(lesson, self)

    def add(self, result: Result) -> None:
        student = Mention(result["student"], result["path"], ids_in(result))
        self.attention.add(result)
        if not has_mark(result):
            self.to_review.append((student.student, result["error"]["message"]))
        if result.get("is_repeat"):
            return
        self.knows_lateness |= result["late"] is not None
        if result["late"]:
            self.late.append(student.student)
        if others := [
            each["file"] for each in result.get("unused", ()) if each.get("is_an_answer")
        ]:
            self.with_other_answers.append(f"{student.student} ({', '.join(others)})")
        if has_mark(result):
            self.scores[result["score"]] += 1
        for id, its_own in result.get("lessons", {}).items():
            lesson = self.lessons.setdefault(id, Insights())
            if its_own["graded"] and not its_own["missing"]:
                lesson.scores[its_own["score"]] += 1
                lesson._add_answer(its_own, student)
        if result["graded"] and "lessons" not in result:
            self._add_answer(result, student)

    def _add_answer(self, result: Result, student: Mention) -> None:
        self.answers += 1
        if not result["error"]:
            self.loading += 1
            self.still_there.update(
                bug["number"]
                for bug in result["bugs"]
                if not bug["fixed"] and bug.get("untouched", True)
            )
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

    def _group(self, check: str, hidden: bool, failure: Json, student: Mention) -> None:
        how = headline(failure["message"])
        if not failure["comparison"]:
            how = re.sub(r"'[^']*'|\d+", "", how)
        key = (check, how if len(self.groups) < _MOST_GROUPS else failure["kind"])
        group = self.groups.setdefault(key, FailureGroup(check, hidden, failure))
        group.count += 1
        group.students.append(student.student)
        group.mentions.append(student)

    def missed(self, bugs: Iterable[Bug]) -> list[tuple[Bug, int]]:
        """The bugs that some students are not shown to have fixed, the commonest first."""
        counts = [(bug, self.loading - self.fixed[bug.number]) for bug in bugs]
        return sorted((each for each in counts if each[1]), key=self._urgency)

    def _urgency(self, missed: tuple[Bug, int]) -> tuple[int, int]:
        return -missed[1], -self.still_there[missed[0].number]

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
