"""Finds the tests that a student wrote for a case, wherever the hand-in has them."""

from grader.classroom.copies import plain
from grader.classroom.items import Item
from grader.classroom.neighbours import with_copies
from grader.core.checks.check_files import TEST_FUNCTION, is_check_file
from grader.core.checks.new_files import new_files
from grader.core.checks.own_tests import MY_TESTS, is_blank, own_test_names
from grader.core.checks.submission import MOST_FILE_BYTES
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode


def own_tests_among(
    files: dict[str, list[Item]], taken: list[Item], lesson: Lesson
) -> dict[str, list[Item]]:
    """Those in their folder, or else beside the code, as an LMS leaves them.

    `files` are the attempts at each file in the answer's folder, and `taken` those of its code.
    """

    def read(name: str) -> bytes:
        return files[name][-1].read(MOST_FILE_BYTES)

    in_place = own_test_names(files)
    if any(is_check_file(name) and not is_blank(name, read(name)) for name in in_place):
        return {name: files[name] for name in in_place}
    loose = [
        name
        for name, items in files.items()
        if name not in in_place and not name.startswith("checks/") and items[0] not in taken
    ]
    found: dict[str, list[Item]] = {}
    tests = {}
    for name in loose:
        base = plain(name.rpartition("/")[2])
        is_named_so = is_check_file(base) or base == "conftest.py"
        if is_named_so or (base.endswith(".py") and TEST_FUNCTION.search(decode(read(name)).text)):
            attempts = found.setdefault(MY_TESTS + (base if is_named_so else f"test_{base}"), [])
            attempts += [item for item in files[name] if item not in attempts]
            tests[name] = read(name)
    for name in new_files(lesson.starter, {}, tests, set(loose) - tests.keys(), read):
        found.setdefault(MY_TESTS + name, files[name])
    return {name: found[name] for name in own_test_names(found)}


def with_later_uploads(
    tests: dict[str, list[Item]], strays: list[Item], taken: list[Item], lesson: Lesson
) -> dict[str, list[Item]]:
    """A student may upload their tests, or better ones, after the zip that holds their code."""
    known = {name: items[-1].read(MOST_FILE_BYTES) for name, items in tests.items()}
    written = [name for name in filter(is_check_file, tests) if not is_blank(name, known[name])]
    last = max((item.attempt for name in written for item in tests[name]), default=-1)
    loose: dict[str, list[Item]] = {}
    for item in strays:
        if "/" not in item.name and item.attempt > last:
            loose.setdefault(item.name, []).append(item)
    later = own_tests_among(with_copies(loose, ""), taken, lesson)
    if not written:
        return tests | later
    seen, added = {*known.values(), *lesson.checks.values()}, {}
    for name, items in later.items():
        data = items[-1].read(MOST_FILE_BYTES)
        is_empty = is_check_file(name) and not TEST_FUNCTION.search(decode(data).text)
        if data in seen or is_empty:
            continue
        if name in tests and is_check_file(name):
            # It replaces nothing, as it may be meant for another case of the same code base.
            added[f"{MY_TESTS}test_later_{name.rpartition('/')[2]}"] = items
        else:
            added[name] = items
    return added | tests
