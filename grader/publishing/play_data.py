"""What a page is told of the lesson, the drill or the daily case that is played on it."""

from grader.core.checks.own_tests import FIRST_TEST, first_test
from grader.core.checks.report import Json
from grader.core.files import fingerprint, python_sources
from grader.core.game.prices import Pricing
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.programs import program_among
from grader.publishing.addresses import add_json
from grader.publishing.bundles import Bundle
from grader.publishing.rewards import editable_files, texts_of


def rules_of(lesson: Lesson, track_size: int) -> Json:
    return {
        "pricing": vars(Pricing.of(lesson, track_size)),
        "actions": kind_of(lesson).actions,
        "hasSolution": bool(lesson.solution) and kind_of(lesson).allows("solution"),
    }


def code_of(lesson: Lesson, bundle: Bundle) -> Json:
    """What the editor, the console and the checks start from."""
    prefix = "" if lesson.is_project else "checks/"
    # A small lesson's checks are listed on its page.
    shown = texts_of(lesson.visible_checks) if lesson.is_large else {}
    modules = [name for name in lesson.entry_modules.values() if not name.endswith("__main__")]
    return {
        "bundle": bundle.url,
        "packages": bundle.packages,
        "files": editable_files(lesson),
        "blankTests": _blank_tests(lesson),
        "readOnly": {prefix + name: text for name, text in shown.items()},
        "checksFolder": prefix,
        "isLarge": lesson.is_large,
        "pythonpath": lesson.import_path,
        "program": _program_of(lesson),
        "modules": modules,
        "checksVersion": fingerprint(lesson.shipped_checks, ascii(lesson.forbid))[:12],
    }


def add_earned(files: dict[str, bytes], folder: str, rewards: dict[str, object]) -> dict[str, str]:
    """Give each reward a file. Returns their addresses, by name."""
    named = {file.removesuffix(".json"): value for file, value in rewards.items()}
    return {n: add_json(files, f"{folder}/{n}.json", {n: value}) for n, value in named.items()}


def add_earned_as_one(
    files: dict[str, bytes], name: str, rewards: dict[str, object]
) -> dict[str, str]:
    """Like `add_earned`, for planted bugs: there are too many of them for a file each."""
    named = {file.removesuffix(".json"): value for file, value in rewards.items()}
    return dict.fromkeys(named, add_json(files, name, named))


def no_link(_address: str) -> None:
    """Drop a link. A planted bug's prose is made of test output, which has no business linking."""


def _blank_tests(lesson: Lesson) -> dict[str, str]:
    if not kind_of(lesson).allows("reproduce"):
        return {}
    blank = first_test(
        lesson.starter, lesson.versions[0], lesson.entry_modules, not lesson.is_large
    )
    return {FIRST_TEST: blank.decode()}


def _program_of(lesson: Lesson) -> str | None:
    code = list(python_sources(lesson.starter))
    main = min((name for name in code if name.endswith("__main__.py")), key=len, default=None)
    is_one_script = lesson.is_checked_by_dialogue and len(code) == 1
    return main or (code[0] if is_one_script else program_among(lesson.starter))
