"""Opens a path that the instructor named, and tells a class's work from one student's."""

import os
import zipfile
from dataclasses import replace
from pathlib import Path

from grader.classroom.items import (
    ARCHIVE_ERRORS,
    Item,
    RefusedError,
    ReopenedFile,
    archive_items,
    is_clutter,
    item_at,
    leads_out,
)
from grader.classroom.lms_names import sender_of
from grader.core.checks.check_files import is_check_file
from grader.core.checks.own_tests import MY_TESTS
from grader.core.checks.submission import MOST_FILE_BYTES
from grader.core.errors import BugkataError, unreadable_zip
from grader.core.files import top_level_modules
from grader.core.game.events import HANDED_IN_PROGRESS
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.imports import imported_modules
from grader.core.text.language import tr

_WHOLE_ANSWERS = (".zip", ".py.txt", ".ipynb", ".rar", ".7z", ".tar.gz")


def entries_of(path: Path, whole: Item, lesson: Lesson) -> list[Item] | None:
    """What a download holds; None if `path` is one student's hand-in."""
    is_named_for_a_student = sender_of(whole.name) is not None
    try:
        inside = _inside(path, whole, lesson)
    except ARCHIVE_ERRORS as error:
        if is_named_for_a_student:
            return None
        raise unreadable_zip(error, path) from None
    if inside is None:
        return None
    if is_named_for_a_student and not any(sender_of(item.name) for item in inside):
        return None
    _refuse_a_lesson(path, {item.name for item in inside})
    return None if _is_one_answer(inside, whole, lesson) else inside


def _inside(path: Path, whole: Item, lesson: Lesson) -> list[Item] | None:
    if whole.is_folder:
        return [item_at(os.path.join(path, name), name) for name in sorted(os.listdir(path))]
    if path.suffix.lower() != ".zip":
        return None
    items = list(archive_items(zipfile.ZipFile(ReopenedFile(path)), with_folders=True))
    # Zipping a folder puts everything one level down.
    while True:
        names = [i.name for i in items if not leads_out(i.name) and not is_clutter(i.name)]
        tops = {name.partition("/")[:2] for name in names}
        top, slash = tops.pop() if len(tops) == 1 else ("", "")
        is_lessons_own = any(name.startswith(f"{top}/") for name in lesson.starter)
        is_empty = names == [f"{top}/"]
        if not slash or sender_of(top) or is_lessons_own or is_empty:
            return items
        inner = (replace(item, name=item.name.removeprefix(f"{top}/")) for item in items)
        items = [item for item in inner if item.name]


def _refuse_a_lesson(path: Path, names: set[str]) -> None:
    if not names.isdisjoint(("lesson.toml", "course.toml")):
        raise BugkataError(
            tr(
                "{path} is a lesson or a course, not a submission. Name one lesson, then what the "
                "students handed in.",
                path=path,
            )
        )


def _is_one_answer(inside: list[Item], whole: Item, lesson: Lesson) -> bool:
    names = {item.name for item in inside if not is_clutter(item.name)}
    code = [name for name in lesson.starter if name.endswith(".py")]
    if HANDED_IN_PROGRESS in names:
        return True
    if whole.is_folder:
        present = [name for name in code if Path(str(whole.source), name).is_file()]
    else:
        present = [name for name in code if name in names]
    if not whole.is_folder and names == {name.removesuffix("py") + "ipynb" for name in code}:
        return True
    has_the_code = present == code
    if present and not has_the_code:
        return not _has_other_students(inside, present, lesson)
    if not has_the_code or len(code) > 1 or "pytest.ini" in names:
        return has_the_code
    # A file with the lesson's one name could be a student's among others, or have company.
    imported = _imported_by([item for item in inside if item.name in code])
    imported.add(MY_TESTS.rstrip("/"))
    python = [name for name in names - set(code) if name.endswith(".py")]
    folders = {item.name for item in inside if item.is_folder and item.name in names}
    others = top_level_modules([name for name in python if not is_check_file(name)]) | folders
    has_rivals = any(name.lower().endswith(_WHOLE_ANSWERS) for name in names)
    is_alone = whole.is_folder and len(names) == 1
    return others <= imported and not has_rivals and not is_alone


def _has_other_students(inside: list[Item], present: list[str], lesson: Lesson) -> bool:
    """Whether some of the lesson's files, those `present`, lie among other people's hand-ins."""
    own = {name.partition("/")[0] for name in (*lesson.starter, *lesson.checks, MY_TESTS)}
    imported = _imported_by([item for item in inside if item.name in present])
    bases = {name.rpartition("/")[2] for name in lesson.starter if name.endswith(".py")}
    is_flat = not any("/" in name for name in present)
    for item in inside:
        top = item.name.partition("/")[0]
        if top in own or is_clutter(item.name) or top.removesuffix(".py") in imported:
            continue
        held = (
            Path(str(item.source)).rglob("*.py")
            if item.is_folder and isinstance(item.source, str)
            else ()
        )
        holds_code = item.base_name in bases or any(path.name in bases for path in held)
        is_a_module = is_flat and top.endswith(".py") and not is_check_file(top)
        if holds_code or is_a_module or sender_of(top) or top.lower().endswith(_WHOLE_ANSWERS):
            return True
    return False


def _imported_by(items: list[Item]) -> set[str]:
    try:
        texts = [decode(item.read(MOST_FILE_BYTES)).text for item in items if not item.is_link]
    except RefusedError:
        return set()
    return {module.partition(".")[0] for text in texts for module in imported_modules(text)}
