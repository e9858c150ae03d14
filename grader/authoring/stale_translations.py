"""Checks that translations still match what they translate."""

from collections.abc import Iterator
from dataclasses import replace

from grader.core.errors import Problem, unreadable
from grader.core.lessons.course import Course
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import translated
from grader.core.lessons.translation import Translation, translation_codes
from grader.core.text.language import tr


def read_translations(lesson: Lesson, problems: list[Problem]) -> list[Lesson]:
    """The lesson in each language that has prose of its own."""
    editions = []
    try:
        for code in translation_codes(lesson.path, "lesson"):
            translation = Translation(lesson.path, "lesson", code)
            edition = translated(lesson, translation)
            problems += translation.problems
            found = [*_section_problems(lesson, edition), *_hint_problems(lesson, translation)]
            problems += [replace(problem, severity="warning") for problem in found]
            if translation.prose is not None:
                editions.append(edition)
    except OSError as error:
        problems.append(unreadable(error, lesson.path))
    return editions


def course_translation_problems(course: Course) -> Iterator[Problem]:
    for code in translation_codes(course.path, "course"):
        translation = Translation(course.path, "course", code)
        yield from translation.problems
        tracks = translation.value("tracks")
        for name in tracks if isinstance(tracks, dict) else ():
            if translation.settings and name not in [track.id for track in course.tracks]:
                yield Problem(
                    tr("The translation names a track that does not exist: {id}.", id=name),
                    tr("Use the name of the track's folder."),
                    translation.settings_path,
                    translation.settings.line_of(f"tracks.{name}"),
                    "warning",
                )


def _section_problems(lesson: Lesson, edition: Lesson) -> Iterator[Problem]:
    original, sections = lesson.prose.sections, edition.prose.sections
    kinds = [[section.kind for section in each] for each in (original, sections)]
    if kinds[0] != kinds[1]:
        odd = next((s for s, kind in zip(sections, kinds[0], strict=False) if s.kind != kind), None)
        yield Problem(
            tr("The translation's sections no longer match those of lesson.md."),
            tr(
                "Give it these, in this order: {names}.",
                names=", ".join(section.heading for section in original[1:]) or "-",
            ),
            lesson.path / edition.prose_file,
            odd.line - 1 if odd else 1,
        )


def _hint_problems(lesson: Lesson, translation: Translation) -> Iterator[Problem]:
    path, settings = translation.settings_path, translation.settings
    if settings is None:
        if any(bug.hints for bug in lesson.bugs):
            remedy = tr("Add {file}, with the title and each bug's hints.", file=path.name)
            yield Problem(tr("The translation has no hints."), remedy, translation.prose_path)
        return
    if not settings.readable:
        return
    settings.warn_of_unknown(("title", "bugs"))
    yield from translation.problems
    for bug in lesson.bugs:
        if len(texts := translation.hints(bug.number)) != len(bug.hints):
            yield Problem(
                tr(
                    "The translation's hints no longer match: bug {n} has {wanted}, not {found}.",
                    n=bug.number,
                    wanted=len(bug.hints),
                    found=len(texts),
                ),
                tr('List them under [bugs.{n}] as hints = ["...", "..."].', n=bug.number),
                path,
                settings.line_of(f"bugs.{bug.number}"),
            )
    bugs = translation.value("bugs")
    for number in bugs if isinstance(bugs, dict) else ():
        if number not in [str(bug.number) for bug in lesson.bugs]:
            cause = tr("The translation has hints for bug {n}, which does not exist.", n=number)
            yield Problem(cause, tr("Remove them."), path, settings.line_of(f"bugs.{number}"))
