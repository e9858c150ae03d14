"""The students' edition of a course, a track or a lesson."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from grader.authoring.debrief_files import debrief_files
from grader.authoring.pack_contents import Contents, contents_of
from grader.core.errors import BugkataError, LessonError, Problem
from grader.core.lessons.edition import shareable_files
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import PACKED_KEY, Lesson, is_lesson_folder
from grader.core.lessons.packed import doctests_as_files, packed_key
from grader.core.lessons.prose import Prose
from grader.core.lessons.reader import translated
from grader.core.lessons.translation import Translation, translation_codes
from grader.core.text.language import tr
from grader.markup.slips import debrief_doubts
from grader.runner.lesson_grader import Grader
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner
from grader.storage.output_folder import check_output, replace_content
from grader.storage.zips import write_zip

MARKER = ".bugkata-pack"


def pack(path: Path, out: Path, with_solutions: bool) -> int:
    """Write a folder, or a zip if `out` ends in .zip. Returns the number of lessons."""
    contents = contents_of(path, datetime.now(UTC))
    write_pack(contents, out, with_solutions)
    return len(contents.lessons)


def write_pack(contents: Contents, out: Path, with_solutions: bool) -> None:
    lessons, source, is_zip = contents.lessons, contents.source, out.suffix.lower() == ".zip"
    if (
        not is_zip
        and not is_lesson_folder(source)
        and out.resolve().is_relative_to(source.resolve())
    ):
        # It would be read as a track, and packed in its turn.
        raise BugkataError(tr("{path} is inside the course. Name a folder outside it.", path=out))
    if not with_solutions and (doubts := [each for lesson in lessons for each in _doubts(lesson)]):
        raise LessonError(doubts)
    if not is_zip:
        check_output(out, MARKER, source, [lesson.path for lesson in lessons])

    files: dict[str, bytes] = {}
    packed = in_parallel(lambda runner, each: _edition(each, with_solutions, runner), lessons)
    for lesson, edition in zip(lessons, packed, strict=True):
        folder = lesson.path.relative_to(contents.root)
        files |= {(folder / name).as_posix(): data for name, data in edition.items()}
    # Last, as a lesson with terms of its own has the original ones among its files.
    files |= contents.files
    if is_zip:
        write_zip(out, files, MARKER)
    else:
        replace_content(out, MARKER, files)


def _edition(lesson: Lesson, with_solutions: bool, runner: Runner) -> dict[str, bytes]:
    files = shareable_files(lesson, with_solutions)
    if with_solutions or not kind_of(lesson).allows("check"):
        return files
    files |= doctests_as_files(lesson)
    files[PACKED_KEY] = packed_key(
        lesson, Grader(lesson, runner).key, kind_of(lesson).allows("reproduce")
    )
    # The Debrief explains the fixes, so it goes with the solution.
    editions = _in_each_language(lesson)
    for name in debrief_files(editions, files):
        del files[name]
    briefs = {each.prose_file: each.prose.brief for each in editions}
    # With its plain heading gone, a text would be open to guesses. An empty one rules them out.
    is_open = any(any(debrief_doubts(Prose(text).layout)) for text in briefs.values())
    end = "\n\n## Debrief\n" if is_open else "\n"
    return files | {name: (text + end).encode() for name, text in briefs.items()}


def _in_each_language(lesson: Lesson) -> list[Lesson]:
    codes = translation_codes(lesson.path, "lesson")
    return [lesson, *(translated(lesson, Translation(lesson.path, "lesson", c)) for c in codes)]


def _doubts(lesson: Lesson) -> list[Problem]:
    """Errors here, though warnings elsewhere: a pack cannot be taken back from the students."""
    proses = {each.prose_file: each.prose for each in _in_each_language(lesson)}
    refusal = tr("Nothing is packed while it is uncertain what to leave out.")
    return [
        replace(problem, cause=f"{problem.cause} {refusal}", severity="error")
        for name, prose in proses.items()
        for problem in (flaw.problem(lesson.path / name) for flaw in debrief_doubts(prose.layout))
    ]


def scrambled_solutions(lessons: list[Lesson]) -> list[str]:
    """The ids of those whose fixes even an edition without solutions has to carry."""
    return [lesson.id for lesson in lessons if kind_of(lesson).allows("reproduce")]
