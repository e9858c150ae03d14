"""What a run of the checks found. One `Report` feeds the terminal, JSON and every export."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, get_args

from grader.core.text.language import plural, tr

Json = dict[str, Any]
CheckStatus = Literal["passed", "failed", "timeout", "crashed", "skipped"]

Obstacle = Literal["", "disk", "permission", "death"]
"""A full disk; the system denying a file or the network; the process dying unannounced."""

FindingKind = Literal[
    "read",
    "searched",
    "patched",
    "equal",
    "rewritten",
    "control-passed",
    "control-missing",
    "needed",
]
"""Only "needed" is not the answer's doing: a check read a file that the guards leave empty."""

SKIP_KINDS = ("Skipped", "SkipTest", "XFailed")

# The most that a submission can score while any check fails.
NEARLY = 0.99


def bugs_fixed(fixed: int, total: int) -> str:
    return plural(total, "{fixed} of {n} bug fixed", "{fixed} of {n} bugs fixed", fixed=fixed)


def headline(message: str) -> str:
    """As much of a failure's message as stands for it in a list."""
    return message.partition("\n")[0]


@dataclass
class Frame:
    """One call in the learner's code, at the moment of a failure."""

    file: str
    line: int
    function: str
    source: str
    variables: dict[str, str] = field(default_factory=dict)
    omitted: int = 0
    """How many calls were left out between this one and the next."""
    library: str = ""
    """The libraries that this call went on into. Their frames are folded into this line."""


@dataclass
class Comparison:
    operator: str
    actual: str
    expected: str
    wanted: str
    """What was expected, in words that take in the operator: "to be in [1, 2]"."""
    diff: list[str] = field(default_factory=list)
    """Lines that start with "- " (expected only), "+ " (actual only) or two spaces."""
    rows: list[list[str]] = field(default_factory=list)
    """What to show: each side's label, its value, and its sign in `diff`.

    The labels are "left" and "right" where there is no telling which side was expected.
    """

    def __post_init__(self) -> None:
        self.rows = self.rows or [
            [tr("expected"), self.wanted, "-"],
            [tr("actual"), self.actual, "+"],
        ]


@dataclass
class Failure:
    kind: str
    message: str
    file: str | None = None
    line: int | None = None
    explanation: str = ""
    frames: list[Frame] = field(default_factory=list)
    comparison: Comparison | None = None
    check_source: list[str] = field(default_factory=list)
    check_line: int | None = None
    """The index in `check_source` of the line that failed."""
    check_file: str | None = None
    check_file_line: int | None = None
    case: dict[str, str] = field(default_factory=dict)
    """The values that a parametrized check or a subtest ran with."""
    remark: str = ""
    """The author's own words on a failed comparison; `message` has pytest's summary after them."""
    obstacle: Obstacle = ""
    """What outside the code may have caused it."""
    calls: list[str] = field(default_factory=list)
    """For a sealed check: the calls of the learner's code that led here, as lines of Python."""
    first_call: int = 0
    """Which of all the calls that the check made is the first of those, counting from 1."""
    returned: str | None = None
    """What the last of them returned."""
    promised: str = ""
    """What the check expected of a call that raised."""
    check_variables: dict[str, str] = field(default_factory=dict)
    """In a survey: the check's own variables, such as that of its loop."""

    @classmethod
    def from_json(cls, data: Json) -> Self:
        comparison = data["comparison"] and Comparison(**data["comparison"])
        frames = [Frame(**frame) for frame in data["frames"]]
        failure = cls(**{**data, "frames": frames, "comparison": comparison})
        texts = (failure.kind, failure.message, failure.explanation, failure.remark)
        if not all(
            isinstance(text, str)
            for text in (*texts, failure.check_file or "", *failure.check_source, *failure.calls)
        ):
            raise TypeError(data)
        return failure

    def to_json(self) -> Json:
        comparison = self.comparison and vars(self.comparison)
        return {**vars(self), "frames": list(map(vars, self.frames)), "comparison": comparison}


@dataclass
class CheckResult:
    id: str
    """pytest's node id, relative to checks/."""
    status: CheckStatus
    failure: Failure | None = None
    output: str = ""
    cpu_seconds: float = 0.0
    sealed: bool = False
    withheld: bool = False
    """Whether the learner is told only if it passes: more would do their work for them."""
    depths: dict[str, int] = field(default_factory=dict)
    """The functions that it ran, as `CallDepths` gives them, if the job asked."""
    is_torn_down: bool = False
    """In a guarded run: whether the fixtures that end with it did so without an error."""

    @classmethod
    def from_json(cls, data: Json) -> Self:
        if data["status"] not in get_args(CheckStatus):
            raise ValueError(data["status"])
        return cls(**{**data, "failure": data["failure"] and Failure.from_json(data["failure"])})

    @property
    def name(self) -> str:
        """Its id without the file."""
        return self.id.partition("::")[2] or self.id

    @property
    def ok(self) -> bool:
        return self.status in ("passed", "skipped")

    @property
    def hidden(self) -> bool:
        return self.id.startswith("hidden/")


@dataclass
class OwnTest:
    """A test that the learner wrote."""

    result: CheckResult
    """On the learner's own code."""
    reproduces: list[int]
    reason: str = ""
    """Why it reproduces no bug."""


@dataclass
class Step:
    """One moment of a traced check."""

    kind: Literal["check", "call", "line", "back", "return", "raise", "limit"]
    """A "check" is a line of the check; "back" is a line resuming after its calls."""
    file: str
    line: int
    source: str
    function: str = ""
    call: int = 0
    """Tells apart the calls, each of which has its own variables."""
    depth: int = 0
    changes: dict[str, str] = field(default_factory=dict)
    value: str = ""
    is_folded: bool = False
    """For a call: whether the trace steps over its lines."""
    trees: dict[str, Json] = field(default_factory=dict)
    """Each of `changes` as `tree_of` gives it, if the job asked."""


class Finding(NamedTuple):
    """Something that a guarded run saw the answer do. It is for an instructor alone."""

    kind: FindingKind
    file: str
    line: int | None
    text: str


@dataclass
class Run:
    """What happened to some code under the checks, before it is compared with the solution."""

    checks: list[CheckResult] = field(default_factory=list)
    error: Failure | None = None
    output: str = ""
    """What the code printed while it loaded."""
    notes: list[str] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def failure_with(self, obstacle: Obstacle) -> Failure | None:
        return _first_with(obstacle, self.error, self.checks)


def _first_with(
    obstacle: Obstacle, error: Failure | None, checks: list[CheckResult]
) -> Failure | None:
    failures = [error, *(check.failure for check in checks)]
    return next((each for each in failures if each and each.obstacle == obstacle), None)


@dataclass
class Report:
    """The verdict on one answer to a lesson."""

    lesson: str
    status: Literal["passed", "failed", "error"]
    checks: list[CheckResult]
    bugs: dict[int, bool]
    """Whether each bug, by number, is fixed."""
    error: Failure | None = None
    output: str = ""
    notes: list[str] = field(default_factory=list)
    masked: list[int] = field(default_factory=list)
    """The bugs whose fix is still there, though something else now fails their checks."""
    broken: list[str] = field(default_factory=list)
    """The ids of the checks that passed until the learner's last change."""
    reproduced: dict[int, bool] = field(default_factory=dict)
    """Whether a test of the learner's reproduces each bug; empty where that is not asked for."""
    tests: list[OwnTest] = field(default_factory=list)
    located: list[int] = field(default_factory=list)
    """The bugs whose line the learner has named."""
    findings: list[Finding] = field(default_factory=list)

    def failure_with(self, obstacle: Obstacle) -> Failure | None:
        return _first_with(obstacle, self.error, self.checks)

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def fixed(self) -> list[int]:
        return [number for number, fixed in self.bugs.items() if fixed]

    @property
    def failures(self) -> list[CheckResult]:
        return [check for check in self.checks if not check.ok]

    @property
    def shown_checks(self) -> list[CheckResult]:
        """The learner's own tests, and the checks that they may hear of."""
        own = [] if self.error else [test.result for test in self.tests]
        return own + [check for check in self.checks if not check.withheld]

    @property
    def shown_failures(self) -> list[CheckResult]:
        return [check for check in self.shown_checks if not check.ok]

    @property
    def failures_by_urgency(self) -> list[CheckResult]:
        """The shown failures, those that the last change caused first."""
        broken = set(self.broken)
        return sorted(self.shown_failures, key=lambda check: check.id not in broken)

    @property
    def unfinished(self) -> list[int]:
        """The bugs that are still to be fixed, or to be reproduced."""
        return [n for n, fixed in self.bugs.items() if not (fixed and self.reproduced.get(n, True))]

    @property
    def score(self) -> float:
        """The share of the fixes and reproductions that are done; 1 only for a full pass."""
        steps = [*self.bugs.values(), *self.reproduced.values()]
        return 1.0 if self.passed else min(sum(steps) / len(steps), NEARLY)

    def name_of(self, check: CheckResult) -> str:
        """The check's name, with its file only where another file uses the same name."""
        return check.id if check.name in self._shared_names else check.name

    @cached_property
    def _shared_names(self) -> set[str]:
        uses = Counter(check.name for check in (*self.checks, *(t.result for t in self.tests)))
        return {name for name, count in uses.items() if count > 1}

    def to_json(self, in_full: bool = False) -> Json:
        """`in_full` adds what is withheld from a learner."""
        return {
            "lesson": self.lesson,
            "status": self.status,
            "error": self.error and self.error.to_json(),
            "checks": [self._check_json(check, in_full) for check in self.checks],
            "bugs": [
                {
                    "number": number,
                    "fixed": fixed,
                    "reproduced": self.reproduced.get(number, False),
                    "located": number in self.located,
                }
                for number, fixed in self.bugs.items()
            ],
            "tests": [
                self._check_json(test.result, in_full)
                | {"reproduces": test.reproduces, "reason": test.reason}
                for test in self.tests
            ],
            "output": self.output,
            "notes": self.notes,
            "masked": self.masked,
        }

    def _check_json(self, check: CheckResult, in_full: bool) -> Json:
        is_told = in_full or not check.withheld
        failure = check.failure if is_told else None
        return {
            "name": self.name_of(check),
            "id": check.id,
            "status": check.status,
            "message": failure.message if failure else "",
            "file": failure and failure.file,
            "line": failure and failure.line,
            "output": check.output if is_told else "",
            "hidden": check.hidden,
            "sealed": check.sealed,
            "withheld": check.withheld,
            "detail": failure and failure.to_json(),
        }
