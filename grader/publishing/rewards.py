"""What a page fetches only once it is earned, bought or needed: one small file for each thing."""

from grader.core.files import Files
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode, is_binary
from grader.publishing.article import Renderer
from grader.publishing.sanitiser import Relink

_LONGEST_DATA = 300_000


def rewards(lesson: Lesson, relink: Relink) -> dict[str, object]:
    """The lesson's hints, bug titles, solution, Debrief and the like: JSON values, by file name."""
    kind = kind_of(lesson)
    if not kind.allows("check"):
        return {}
    found: dict[str, object] = {}
    for bug in lesson.bugs:
        found[f"bug-{bug.number}.json"] = bug.title
        found |= {f"hint-{bug.number}-{n}.json": hint.text for n, hint in enumerate(bug.hints)}
    found["debrief.json"] = str(Renderer(lesson.prose, relink).render(lesson.prose.debrief))
    if lesson.solution and kind.allows("solution"):
        found["solution.json"] = changed_texts(lesson, lesson.solution)
    if lesson.locations and kind.allows("locate"):
        found["locations.json"] = lesson.locations
    if kind.allows("reproduce"):
        versions = lesson.versions.items()
        found["versions.json"] = {n: changed_texts(lesson, files) for n, files in versions}
    return found


def editable_files(lesson: Lesson) -> dict[str, str]:
    """The starter's files that open in the editor: code first, then plain text."""
    return texts_of(lesson.starter)


def changed_texts(lesson: Lesson, files: Files) -> dict[str, str]:
    """Those of `files` that differ from the starter, as far as the editor can hold them."""
    return texts_of({name: data for name, data in files.items() if data != lesson.starter[name]})


def texts_of(files: Files) -> dict[str, str]:
    names = sorted(files, key=lambda name: not name.endswith(".py"))
    texts = {name: decode(files[name]).text for name in names}
    return {
        name: text
        for name, text in texts.items()
        if name.endswith(".py")
        or (text.encode() == files[name] and not is_binary(text) and len(text) < _LONGEST_DATA)
    }
