"""What the results say of the assignment itself, for readers who do not have it at hand."""

from grader.core.bugs.locations import Span, locations_of
from grader.core.bugs.variants import Change
from grader.core.checks.report import Json
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.lesson import Lesson


def about(assignment: Assignment) -> Json:
    terms = assignment.terms

    def bugs_of(lesson: Lesson) -> list[Json]:
        return [
            {
                "number": bug.number,
                "title": bug.title,
                "pattern": lesson.bug_patterns.get(str(bug.number), ""),
                "weight": terms.weight_of_bug(lesson.id, bug.number),
            }
            for bug in lesson.bugs
        ]

    lessons = [
        {"id": one.id, "title": one.title, "weight": terms.weight_of(one.id), "bugs": bugs_of(one)}
        for one in assignment.lessons
    ]
    due = terms.due and terms.due.isoformat()
    return {"id": assignment.id, "title": assignment.title, "due": due, "lessons": lessons}


def fixes_of(lesson: Lesson) -> dict[int, list[tuple[Span, Change]]]:
    """By bug, each change with its place in the students' copy, which lacks the author's notes."""
    changes = lesson.variants.changes if lesson.solution else ()
    return {
        number: list(zip(spans, [each for each in changes if each.bug == number], strict=True))
        for number, spans in locations_of(lesson.annotated, lesson.starter, changes).items()
    }
