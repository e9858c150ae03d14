"""What a page fetches only once it is earned or bought: one small file for each thing."""

from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode, is_binary
from grader.publishing.article import Renderer
from grader.publishing.sanitiser import Relink


def rewards(lesson: Lesson, relink: Relink) -> dict[str, object]:
    """The lesson's hints, bug titles, solution and Debrief: JSON values, by file name."""
    if not kind_of(lesson).allows("check"):
        return {}
    found: dict[str, object] = {}
    for bug in lesson.bugs:
        found[f"bug-{bug.number}.json"] = bug.title
        found |= {f"hint-{bug.number}-{n}.json": hint.text for n, hint in enumerate(bug.hints)}
    found["debrief.json"] = str(Renderer(lesson.prose, relink).render(lesson.prose.debrief))
    if lesson.solution and kind_of(lesson).allows("solution"):
        editable = editable_files(lesson)
        found["solution.json"] = {name: decode(lesson.solution[name]).text for name in editable}
    return found


def editable_files(lesson: Lesson) -> dict[str, str]:
    """The starter's files that get a tab in the editor: code first, then plain text."""
    names = sorted(lesson.starter, key=lambda name: not name.endswith(".py"))
    texts = {name: decode(lesson.starter[name]).text for name in names}
    return {
        name: text
        for name, text in texts.items()
        if name.endswith(".py")
        or (text.encode() == lesson.starter[name] and not is_binary(text) and len(text) < 100_000)
    }
