"""How often a learner has fixed each pattern of bug. The first time opens its card."""

from collections import Counter
from collections.abc import Mapping

from grader.core.game.progress import Progress

CoursePatterns = Mapping[str, Mapping[str, str]]
"""By lesson, the pattern of each bug. A bug's number is text, as it is in JSON."""


def catches(progress: Progress, patterns: CoursePatterns) -> Counter[str]:
    """The log holds only bugs' numbers, so a fix made before its pattern had a name counts too."""
    counts = Counter[str]()
    for id, lesson in progress.lessons.items():
        bugs = {"1": lesson.pattern} if lesson.pattern else patterns.get(id, {})
        for position, (bug, pattern) in enumerate(bugs.items()):
            # A lesson may have gained bugs since it was solved.
            if int(bug) in lesson.fixed_bugs or (lesson.solved and position < lesson.fixed):
                counts[pattern] += 1
    return counts
