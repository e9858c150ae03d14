"""Matches the files of a hand-in with those of a starter, of which it may hold only some."""

import re
from collections.abc import Collection
from functools import lru_cache

from grader.classroom.copies import is_version_of, plain
from grader.classroom.items import Item, RefusedError
from grader.classroom.notebooks import python_in
from grader.core.checks.check_files import is_check_file
from grader.core.checks.submission import MOST_FILE_BYTES, size_limit
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode

# The share of a starter's lines, or of its definitions, that an edited copy of it still has.
_ALIKE = 0.5
_DEFINITION = re.compile(r"^(?:async def|def|class)\s+(\w+)", re.MULTILINE)
_CODE_IN_OTHER_FORMS = (".py", ".txt", ".ipynb", ".rtf", ".docx", ".pdf")


def versions_by_file(lesson: Lesson, items: list[Item]) -> dict[str, list[Item]]:
    """The attempts at each of the starter's files."""
    namesakes: dict[str, list[str]] = {}
    for name in lesson.starter:
        namesakes.setdefault(plain(name.rpartition("/")[2]), []).append(name)
    homes = {
        item: _home_of(item, namesakes[plain(item.base_name)], lesson)
        for item in items
        if plain(item.base_name) in namesakes and not is_a_test_of(lesson, item)
    }
    placed = {item: name for item, name in homes.items() if name}
    at_their_path = {
        name for item, name in placed.items() if "/" in name and root_of(item, name) is not None
    }
    depth = min((_depth(item, name) for item, name in placed.items()), default=0)
    has_one_module = sum(name.endswith(".py") for name in lesson.starter) == 1
    found: dict[str, list[Item]] = {name: [] for name in lesson.starter}
    for item, name in placed.items():
        # In a folder of the student's own, a file may bear the name by chance.
        is_aside = not has_one_module and _depth(item, name) > depth
        is_kept = (
            name not in at_their_path and _share_of_lines(item, lesson.starter[name]) >= _ALIKE
        )
        if not is_aside or is_kept or ("/" in name and root_of(item, name) is not None):
            found[name].append(item)
    return found


def root_of(item: Item, name: str) -> str | None:
    """The folder that stands for the lesson's, if `item` lies at the path of the file `name`."""
    own, wanted = (f"/{path}".rpartition("/")[0] for path in (item.name, name))
    return own.removesuffix(wanted).removeprefix("/") if own.endswith(wanted) else None


def renamed_among(absent: Collection[str], strays: list[Item], lesson: Lesson) -> str | None:
    """A file that is `absent` by name, though one of `strays` may be the student's work on it."""
    for item in strays:
        stem, dot, suffix = plain(item.base_name).partition(".")
        if is_check_file(item.name) or is_a_test_of(lesson, item):
            continue
        for name in absent if dot + suffix in (*_CODE_IN_OTHER_FORMS, "") else ():
            original = lesson.starter[name]
            has_its_name = stem == plain(name.rpartition("/")[2]).partition(".")[0]
            # Nearly every script has a main.
            wanted = definitions_in(original) - {"main"}
            shared = wanted & _defined_by(item) if suffix in ("py", "ipynb") else set()
            is_alike = _share_of_lines(item, original) >= _ALIKE or len(shared) > _ALIKE * len(
                wanted
            )
            if is_alike or (has_its_name and (suffix != "py" or "/" not in item.name)):
                return name
    return None


def is_a_test_of(lesson: Lesson, item: Item) -> bool:
    """Whether it belongs to tests, whose files may be named as those of the code are."""
    parts = item.name.split("/")
    paths = ("/".join(parts[start:]) for start in range(len(parts)))
    longest = next((p for p in paths if p in lesson.starter or p in lesson.checks), "")
    is_a_copy = lesson.is_project and longest in lesson.checks
    is_in_their_folder = (
        parts[-2:-1] in (["my_tests"], ["tests"], ["checks"]) and "/" not in longest
    )
    return is_a_copy or is_in_their_folder


def definitions_in(data: bytes) -> set[str]:
    return set(_DEFINITION.findall(decode(data).text))


def is_worked_on(item: Item, original: bytes) -> bool:
    """The starter as it was handed out is nobody's attempt."""
    text = decode(item.read(size_limit(len(original)))).text
    return text.strip() != decode(original).text.strip()


def _defined_by(item: Item) -> set[str]:
    try:
        return definitions_in(python_in(item))
    except RefusedError:
        return set()


def _home_of(item: Item, namesakes: list[str], lesson: Lesson) -> str | None:
    """Which of the starter's files it is: by its name, then its folders, then its content."""
    bases = {name.rpartition("/")[2] for name in namesakes}
    # level-2.txt is no copy of level.txt, where the lesson has both.
    base = max((each for each in bases if is_version_of(item.base_name, each)), key=len, default="")
    twins = [name for name in namesakes if name.rpartition("/")[2] == base]
    # An LMS flattens folders, so they count only where the lesson needs them to tell files apart.
    if len(twins) < 2:
        return next(iter(twins), None)
    if by_path := [name for name in twins if "/" in name and root_of(item, name) is not None]:
        return max(by_path, key=len)
    shares = {name: _share_of_lines(item, lesson.starter[name]) for name in twins}
    best = max(shares.values())
    likeliest = [name for name in twins if shares[name] == best >= _ALIKE]
    return likeliest[0] if len(likeliest) == 1 else base if base in twins else None


def _depth(item: Item, name: str) -> int:
    root = root_of(item, name)
    folder = item.name.rpartition("/")[0] if root is None else root
    return len(folder.split("/")) if folder else 0


def _share_of_lines(item: Item, original: bytes) -> float:
    wanted = _lines(original)
    return len(wanted & _lines(item.read(MOST_FILE_BYTES))) / len(wanted) if wanted else 0


@lru_cache(maxsize=1024)
def _lines(data: bytes) -> frozenset[str]:
    return frozenset(line.strip() for line in decode(data).text.split("\n")) - {""}
