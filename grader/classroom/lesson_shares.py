"""Sorts one student's hand-in for a track among its lessons."""

import contextlib
import io
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkstemp

from grader.classroom.copies import plain
from grader.classroom.file_matching import definitions_in
from grader.classroom.items import Item, RefusedError, unpacked
from grader.classroom.notebooks import python_in
from grader.classroom.submit_zips import lessons_by_log
from grader.core.checks.check_files import is_check_file
from grader.core.files import top_level_modules
from grader.core.game.events import HANDED_IN_PROGRESS
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.imports import imported_modules
from grader.core.text.language import tr

_CODE = (".py", ".ipynb")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".rtf", ".rar", ".7z", ".tar.gz")
# The share of what only one starter has that a file must have, to be taken for work on it.
_ALIKE = 0.5


@dataclass
class Shares:
    by_lesson: dict[str, list[Item]] = field(default_factory=dict)
    """A lesson for which nothing was handed in is absent."""
    strays: list[Item] = field(default_factory=list)
    """What may be work, though there is no telling on which lesson."""
    set_aside: dict[Item, str] = field(default_factory=dict)
    lookalikes: dict[str, list[Item]] = field(default_factory=dict)
    """For a lesson whose own files are untouched, the others that seem to hold work on it."""


def as_one_lesson(assignment: Assignment) -> Lesson:
    """With each name by which one student's folder can be told from a class's."""
    if not assignment.is_track:
        return assignment.lessons[0]
    starter: dict[str, bytes] = {}
    for lesson in assignment.lessons:
        starter |= {**lesson.starter, f"{lesson.id}.zip": b""}
        starter |= {f"{lesson.id}/{name}": data for name, data in lesson.starter.items()}
    return replace(assignment.lessons[0], id=assignment.id, starter=starter)


class Sorter:
    def __init__(self, assignment: Assignment, scratch: Path) -> None:
        self._lessons = assignment.lessons
        self._scratch = scratch
        self._by_name: dict[str, list[Lesson]] = {}
        self._by_file: dict[str, list[Lesson]] = {}
        self._given = {lesson.id: _lines_by_file(lesson) for lesson in self._lessons}
        self._lines = {id: _by_base_name(files) for id, files in self._given.items()}
        self._all_lines = {id: set[str]().union(*by.values()) for id, by in self._given.items()}
        self._defined = {lesson.id: _definitions_of(lesson) for lesson in self._lessons}
        for lesson in self._lessons:
            for name in {plain(lesson.id), plain(lesson.path.name)}:
                self._by_name.setdefault(name, []).append(lesson)
            for name in {plain(each.rpartition("/")[2]) for each in lesson.starter}:
                self._by_file.setdefault(name, []).append(lesson)

    def sort(self, handed_in: list[Item]) -> Shares:
        """Raises RefusedError where a guess could give one lesson's work to another."""
        shares, company = Shares(), []
        items = [self._on_disk(item) for item in unpacked(handed_in)]
        stated = lessons_by_log(items)
        for item in items:
            if stated.get(item) in self._lines:
                homes = [stated[item]]
            elif item in stated:
                reason = tr("This was handed in for another lesson: {id}.", id=stated[item][:80])
                shares.set_aside[item] = reason
                continue
            else:
                homes = [lesson.id for lesson in self._homes_of(item)]
            for home in homes:
                shares.by_lesson.setdefault(home, []).append(item)
            if not homes:
                company.append(item)
        self._look_again(shares, [item for item in items if item not in shares.set_aside])
        # Any of the answers may use a helper, a file of data or a log that lies beside it.
        for share in shares.by_lesson.values():
            share += [item for item in company if item not in share]
        shares.strays = [item for item in items if self._may_be_work(item, item in company)]
        if not shares.by_lesson:
            names = [i.name for i in items if plain(i.base_name) != HANDED_IN_PROGRESS][:6]
            message = tr(
                "No file is recognised as one of this assignment's. The student handed in: "
                "{files}.",
                files=", ".join(names) or tr("nothing"),
            )
            raise RefusedError("MissingFile", message)
        return shares

    def _look_again(self, shares: Shares, items: list[Item]) -> None:
        """Work on a lesson that has nothing yet may lie in another's folder, zip or very file."""
        missing = self._lines.keys() - shares.by_lesson.keys()
        untouched = [id for id, share in shares.by_lesson.items() if self._is_untouched(id, share)]
        code = list(filter(self._is_code, items))
        for item in code if missing else ():
            homes = self._named_by_folder(item) + self._with_definitions(item)
            with contextlib.suppress(RefusedError):
                homes += self._by_name_or_content(item)
            for id in missing.intersection(each.id for each in homes):
                shares.by_lesson.setdefault(id, []).append(item)
        for id in untouched:
            share = shares.by_lesson[id]
            if found := [i for i in code if i not in share and self._holds_a_copy(i, id)]:
                shares.lookalikes[id] = found
                share += found

    def _holds_a_copy(self, item: Item, id: str) -> bool:
        """Whether it has much of the code that only that lesson has, and under another name."""
        # A namesake of one of its files is another lesson's version of the same code.
        if any(each.id == id for each in self._by_file.get(plain(item.base_name), ())):
            return False
        code = _code_in(item)
        has_its_names = _share(definitions_in(code), self._defined, id) >= _ALIKE
        return has_its_names and _share(_lines(code), self._all_lines, id) >= _ALIKE

    def _is_untouched(self, id: str, share: list[Item]) -> bool:
        given = self._given[id].values()
        return all(_lines(_code_in(item)) in given for item in share if self._is_code(item))

    @staticmethod
    def _is_code(item: Item) -> bool:
        is_a_check = is_check_file(plain(item.base_name)) or "checks" in item.name.split("/")[:-1]
        return plain(item.base_name).endswith(_CODE) and not is_a_check

    def _may_be_work(self, item: Item, is_unplaced: bool) -> bool:
        is_a_copy = not is_unplaced and plain(item.base_name) in self._by_file
        return plain(item.base_name).endswith(_DOCUMENTS) or (self._is_code(item) and not is_a_copy)

    def _homes_of(self, item: Item) -> list[Lesson]:
        """By the folder or zip that it is in, else by its name, else by what it holds."""
        return self._named_by_folder(item) or self._by_name_or_content(item)

    def _named_by_folder(self, item: Item) -> list[Lesson]:
        base = plain(item.base_name)
        namesakes = self._by_file.get(base, [])
        for folder in reversed(item.name.split("/")[:-1]):
            if named := self._by_name.get(plain(folder).removesuffix(".zip")):
                # A zip may be named for one lesson and hold another's file too.
                is_anothers = len(namesakes) == 1 and named[0] not in namesakes
                return namesakes[:1] if is_anothers and base.endswith(".py") else named[:1]
        return []

    def _with_definitions(self, item: Item) -> list[Lesson]:
        defined = definitions_in(_code_in(item))
        return [each for each in self._lessons if _share(defined, self._defined, each.id) >= _ALIKE]

    def _by_name_or_content(self, item: Item) -> list[Lesson]:
        base = plain(item.base_name)
        namesakes = self._by_file.get(base, [])
        if not base.endswith(_CODE) and (len(namesakes) != 1 or self._is_as_given(item, namesakes)):
            return []
        if len(namesakes) == 1:
            return namesakes
        code = _code_in(item)
        if namesakes:
            return self._likeliest(item, code, namesakes)
        if is_check_file(base):
            imported = {name.partition(".")[0] for name in imported_modules(decode(code).text)}
            return [each for each in self._lessons if imported & top_level_modules(each.starter)]
        return self._with_definitions(item) or self._by_name.get(base.rpartition(".")[0], [])[:1]

    @staticmethod
    def _is_as_given(item: Item, namesakes: list[Lesson]) -> bool:
        """A lesson's data or README, untouched, is no work on it."""
        starter = namesakes[0].starter
        given = [
            starter[n] for n in starter if plain(n.rpartition("/")[2]) == plain(item.base_name)
        ]
        return any(item.read(len(data)) == data for data in given)

    def _likeliest(self, item: Item, code: bytes, namesakes: list[Lesson]) -> list[Lesson]:
        """Among lessons that have a file of its name, by the lines that only one of those has."""
        base, lines = plain(item.base_name), _lines(code)
        originals = {each.id: self._lines[each.id][base] for each in namesakes}
        alike = [each for each in namesakes if _share(lines, originals, each.id) >= _ALIKE]
        if len(alike) == 1 and _is_distinct(originals, alike[0].id):
            return alike
        if all(lines == each for each in originals.values()):
            return []
        message = tr(
            "{file} could be for any of these lessons: {ids}. Put it in a folder named for its "
            "lesson.",
            file=item.name,
            ids=", ".join(originals),
        )
        raise RefusedError("AmbiguousFile", message)

    def _on_disk(self, item: Item) -> Item:
        """A zip within a zip is held in memory, which a whole class's would fill."""
        if not isinstance(item.source, tuple) or not isinstance(item.source[0].fp, io.BytesIO):
            return item
        try:
            data = item.read(item.size)
        except RefusedError:
            return item
        descriptor, path = mkstemp(dir=self._scratch)
        with open(descriptor, "wb") as file:
            file.write(data)
        return replace(item, source=path)


def _code_in(item: Item) -> bytes:
    """Nothing, for a damaged file: it is refused only by a lesson that needs it."""
    try:
        return python_in(item)
    except RefusedError:
        return b""


def _share(found: set[str], wanted: dict[str, set[str]], lesson: str) -> float:
    """How much is `found` of what only this lesson has."""
    own = wanted[lesson].difference(*(wanted[each] for each in wanted if each != lesson))
    return len(own & found) / len(own) if own else 0


def _is_distinct(originals: dict[str, set[str]], lesson: str) -> bool:
    """Starters of one code base differ only by their bugs, and a fix looks like the other's."""
    return all(
        len(originals[lesson] & lines) < _ALIKE * len(originals[lesson])
        for other, lines in originals.items()
        if other != lesson
    )


def _lines(data: bytes) -> set[str]:
    return {line.strip() for line in decode(data).text.split("\n")} - {""}


def _lines_by_file(lesson: Lesson) -> dict[str, set[str]]:
    return {name: _lines(data) for name, data in lesson.starter.items() if name.endswith(_CODE)}


def _by_base_name(files: dict[str, set[str]]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, lines in files.items():
        found.setdefault(plain(name.rpartition("/")[2]), set()).update(lines)
    return found


def _definitions_of(lesson: Lesson) -> set[str]:
    code = [data for name, data in lesson.starter.items() if name.endswith(".py")]
    # Nearly every script has a main.
    return set().union(*map(definitions_in, code)) - {"main"}
