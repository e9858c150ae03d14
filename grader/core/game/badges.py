"""Badges for good debugging habits."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.core.game.progress import LessonProgress, Progress
from grader.core.text.language import later


@dataclass(frozen=True)
class Badge:
    id: str
    icon: str
    title: str
    description: str
    is_earned: Callable[[Progress], bool]


def _lessons(count: int, that: Callable[[LessonProgress], object]) -> Callable[[Progress], bool]:
    def is_earned(progress: Progress) -> bool:
        lessons = (each for each in progress.lessons.values() if not each.pattern)
        return sum(bool(that(each)) for each in lessons) >= count

    return is_earned


def _came_back(lesson: LessonProgress) -> bool:
    return lesson.solved and bool(lesson.failed_on) and lesson.failed_on < lesson.solved_on


BADGES = (
    Badge(
        "first-fix",
        "🐛",
        later("First fix"),
        later("Solve a lesson."),
        _lessons(1, lambda lesson: lesson.exercise),
    ),
    Badge(
        "reproduce-first",
        "🔬",
        later("Reproduce first"),
        later("Make a bug show before you fix it, in three lessons."),
        _lessons(3, lambda lesson: lesson.solved and lesson.saw_it_fail),
    ),
    Badge(
        "one-at-a-time",
        "👣",
        later("One at a time"),
        later("Fix one bug and check, before you go after the next."),
        _lessons(1, lambda lesson: lesson.solved and lesson.partly_fixed),
    ),
    Badge(
        "pinpoint",
        "📍",
        later("Pinpoint"),
        later("Name the lines of three bugs before you fix them, unaided and with no miss."),
        lambda progress: sum(len(each.pinpointed) for each in progress.lessons.values()) >= 3,
    ),
    Badge(
        "case-closed",
        "🔎",
        later("Case closed"),
        later("Solve a case: reproduce its bugs with tests of your own, and fix them."),
        lambda progress: any(each.with_own_tests for each in progress.lessons.values()),
    ),
    Badge(
        "no-hints",
        "🧠",
        later("No hints"),
        later("Solve a lesson with no hint."),
        _lessons(1, lambda lesson: lesson.unaided),
    ),
    Badge(
        "self-reliant",
        "🧭",
        later("Self-reliant"),
        later("Solve ten lessons with no hint."),
        _lessons(10, lambda lesson: lesson.unaided),
    ),
    Badge(
        "comeback",
        "🌅",
        later("Comeback"),
        later("Come back on a later day to a lesson that beat you, and solve it."),
        _lessons(1, _came_back),
    ),
    Badge(
        "bookworm",
        "📖",
        later("Bookworm"),
        later("Finish a chapter."),
        _lessons(1, lambda lesson: lesson.chapter),
    ),
    Badge(
        "track-finished",
        "🏁",
        later("Finisher"),
        later("Finish a whole track."),
        lambda progress: bool(progress.finished_tracks),
    ),
    Badge(
        "three-days",
        "🔥",
        later("Warming up"),
        later("Practise three days in a row."),
        lambda progress: progress.longest_streak >= 3,
    ),
    Badge(
        "seven-days",
        "📅",
        later("A habit"),
        later("Practise seven days in a row."),
        lambda progress: progress.longest_streak >= 7,
    ),
    Badge(
        "fifty-bugs",
        "🏆",
        later("Pest control"),
        later("Fix fifty bugs without opening the solution."),
        lambda progress: sum(x.fixed for x in progress.lessons.values() if x.own_work) >= 50,
    ),
)


def earned_badges(progress: Progress) -> list[Badge]:
    return [badge for badge in BADGES if badge.is_earned(progress)]
