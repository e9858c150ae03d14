"""A chapter: prose with runnable examples, which the learner marks complete."""

from dataclasses import replace

from grader.core.errors import Problem
from grader.core.lessons.kind import Action, Kind
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


class Chapter(Kind):
    name = "chapter"
    actions = ("complete",)
    proofs = ("links", "examples")
    commands = ("done",)
    page = "kinds/chapter.html"

    def read(self, lesson: Lesson, problems: list[Problem]) -> Lesson:
        """A chapter has only its settings and prose, all of which may be read at once."""
        return replace(lesson, prose=replace(lesson.prose, withholds=False))

    def refusal(self, action: Action, lesson_id: str) -> str:
        if action == "solution":
            return tr("{id} is a chapter, and has no solution.", id=lesson_id)
        return tr(
            "{id} is a chapter, with no code to check. "
            "Read it with: bugkata show {id}, then: bugkata done {id}",
            id=lesson_id,
        )

    def size(self, bugs: int) -> str:
        return tr("chapter")

    def instructions(self, lesson: Lesson) -> str:
        return tr("When you have read this, run `bugkata done {id}`.", id=lesson.id)
