"""Picks the lesson's files out of one student's hand-in."""

import re
from dataclasses import dataclass, field, replace

from grader.classroom.copies import copy_number, is_a_duplicate, plain
from grader.classroom.file_matching import (
    definitions_in,
    is_worked_on,
    renamed_among,
    versions_by_file,
)
from grader.classroom.items import Item, RefusedError, unpacked
from grader.classroom.neighbours import files_beside, with_copies
from grader.classroom.notebook_answers import Notebooks
from grader.classroom.notebook_files import NotebookFile, located
from grader.classroom.student_tests import own_tests_among, with_later_uploads
from grader.classroom.submit_zips import sort_by_lesson
from grader.core.checks.check_files import is_check_file
from grader.core.checks.new_files import new_files
from grader.core.checks.report import Json
from grader.core.checks.submission import MOST_FILE_BYTES, is_required, size_limit
from grader.core.files import python_sources
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr
from grader.core.text.listing import first_few

_OTHER_FORMATS = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")


@dataclass
class Answer:
    files: dict[str, bytes] = field(default_factory=dict)
    chosen: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    progress: Json | None = None
    """XP and hints, as the student's own log reports them."""
    unused: list[Json] = field(default_factory=list)
    """Each other file of the hand-in, with the reason."""
    from_notebooks: dict[str, NotebookFile] = field(default_factory=dict)
    is_unchanged: bool = False
    """Whether its files are all as they were handed out."""

    def located(self, verdict: Json) -> Json:
        """`verdict`, with its places as the student would find them in what they handed in."""
        return located(verdict, self.from_notebooks) if self.from_notebooks else verdict


def find_answer(lesson: Lesson, handed_in: list[Item]) -> Answer:
    """The answer in a hand-in. Raises RefusedError where a guess could grade the wrong file."""
    sorting = sort_by_lesson(lesson, unpacked(handed_in))
    items, answer = sorting.items, Answer(progress=sorting.progress)
    reasons = dict(sorting.set_aside)
    notebooks = Notebooks(lesson, items)
    first_times: dict[Item, str] = {}

    def take(name: str, versions: list[Item], original: bytes) -> None:
        worked_on = _worked_on(versions, original)
        latest = _latest(worked_on or versions)
        item = notebooks.as_python(latest, name) if name in code else latest
        answer.files[name] = item.read(size_limit(len(original)))
        if name.endswith(".py"):
            _require_python(item, answer.files[name])
        answer.chosen.append(item)
        if worked_on:
            time = _first_time(latest, worked_on, size_limit(len(original)))
            # One notebook may stand for several files.
            upload = notebooks.handed_in_as(item)
            first_times[upload] = max(time, first_times.get(upload, ""))
        if item in notebooks.files:
            answer.from_notebooks[name] = notebooks.files[item]
        superseded = (*versions, *map(notebooks.handed_in_as, versions))
        reasons.update(dict.fromkeys(superseded, tr("superseded by {file}", file=item.name)))
        if len(versions) > 1:
            note = tr("Of {n} versions, {file} was graded.", n=len(versions), file=item.name)
            answer.notes.append(note)

    code = [name for name in lesson.starter if name.endswith(".py")]
    found = versions_by_file(lesson, items)
    for name, original in lesson.starter.items():
        versions = found[name]
        if not versions and name in code:
            versions = _under_other_names(name, lesson, items, notebooks)
        elif code == [name] and not _worked_on(versions, original):
            rivals = _other_answers([item for item in items if item not in versions], original)
            if rivals:
                raise _ambiguous([*versions, *rivals])
        if versions:
            take(name, versions, original)
    taken = dict(zip(answer.files, answer.chosen, strict=True))
    strays = [item for item in items if item not in reasons]
    _fill_from_the_starter(answer, lesson, items, strays)
    beside = files_beside(taken, strays + notebooks.written_beside(answer.chosen))
    beside = with_copies(beside, "\n".join(python_sources(answer.files).values()))

    def read(name: str) -> bytes:
        return _latest(beside[name]).read(size_limit(0))

    for name in new_files(lesson.starter, lesson.checks, answer.files, beside, read):
        take(name, beside[name], b"")
    if kind_of(lesson).allows("reproduce"):
        tests = own_tests_among(beside, answer.chosen, lesson)
        tests = with_later_uploads(tests, strays, answer.chosen, lesson)
        for name, versions in tests.items():
            take(name, versions, b"")
    rest = [item for item in items if item not in reasons and len(code) == 1]
    rivals = _other_answers(rest, lesson.starter[code[0]]) if rest else []
    if rest and code[0] in taken and not answer.from_notebooks:
        rivals += notebooks.passed_over_for(taken[code[0]], code[0])
    answer.chosen = list(dict.fromkeys(map(notebooks.handed_in_as, answer.chosen)))
    answer.notes += notebooks.notes_on(answer.from_notebooks)
    for rival in rivals:
        reasons[rival] = tr("another answer, which was not graded")
    answer.unused = [
        {"file": item.name, "reason": reasons.get(item) or tr("not used by the answer")}
        | ({"is_an_answer": True} if item in rivals else {})
        for item in (*items, *sorting.set_aside)
        if item not in answer.chosen
    ]
    answer.is_unchanged = not first_times
    if first_times:
        # What is handed in as it was handed out makes the work no later.
        answer.chosen = [replace(each, time=first_times.get(each, "")) for each in answer.chosen]
    return answer


def _first_time(latest: Item, versions: list[Item], limit: int) -> str:
    """A file that is handed in again unchanged is no later for that."""
    earlier = [each for each in versions if each.time and each.time < latest.time]
    same = [each.time for each in earlier if each.read(limit) == latest.read(limit)]
    return min(same, default=latest.time)


def _fill_from_the_starter(
    answer: Answer, lesson: Lesson, items: list[Item], strays: list[Item]
) -> None:
    """A student may hand in only what they changed; but work under another name is not lost."""
    absent = {name: data for name, data in lesson.starter.items() if name not in answer.files}
    if needed := [name for name, original in absent.items() if is_required(name, original)]:
        has_work = any(
            _worked_on([item], lesson.starter[name])
            for name, item in zip(answer.files, answer.chosen, strict=True)
        )
        if not has_work or not any(name in lesson.files_to_edit for name in answer.files):
            raise _absent(lesson.places_to_edit[0] if lesson.is_large else needed[0], items)
        if renamed := renamed_among(needed, strays, lesson):
            raise _absent(renamed, items)
        note = tr(
            "Only some of the lesson's files were handed in ({files}). For the others, the "
            "starter's were graded.",
            files=_listed(answer.chosen),
        )
        answer.notes.append(note)
    answer.files = {**lesson.starter, **answer.files}


def _under_other_names(
    name: str, lesson: Lesson, items: list[Item], notebooks: Notebooks
) -> list[Item]:
    """The attempts at a module that no file is named after: a Python file comes first."""
    original = lesson.starter[name]
    is_alone = sum(each.endswith(".py") for each in lesson.starter) == 1
    python = [item for item in items if plain(item.base_name).endswith(".py") and is_alone]
    if python and (not notebooks or _defining(original, python) or not definitions_in(original)):
        return _by_content(original, items)
    # A Python file that defines nothing of the starter's may be a notebook's helper.
    attempts = notebooks.attempts_at(name)
    worked_on = _worked_on(attempts, original)
    latest = [item for item in worked_on if item.time == max(each.time for each in worked_on)]
    has_other_names = len({plain(item.base_name) for item in latest}) > 1
    if has_other_names and len({item.source for item in latest}) > 1:
        raise _ambiguous(latest)
    return attempts or _by_content(original, python)


def _by_content(starter: bytes, items: list[Item]) -> list[Item]:
    """Under another name: the only Python file, or those that define what the starter does."""
    python = [item for item in items if plain(item.base_name).endswith(".py")]
    untested = [item for item in python if not _is_named_as_a_test(item)]
    if len(python) == 1:
        return untested or _defining(starter, python)
    python = untested
    if len({plain(item.base_name) for item in python}) > 1:
        python = _defining(starter, python) or python
    if len({plain(item.base_name) for item in python}) > 1:
        raise _ambiguous(python)
    return python


def _is_named_as_a_test(item: Item) -> bool:
    return is_check_file(item.name) or item.base_name == "conftest.py"


def _defining(starter: bytes, items: list[Item]) -> list[Item]:
    """Those that define something that the starter does."""
    wanted = definitions_in(starter)
    return [item for item in items if wanted & definitions_in(item.read(MOST_FILE_BYTES))]


def _worked_on(versions: list[Item], original: bytes) -> list[Item]:
    return [item for item in versions if is_worked_on(item, original)]


def _other_answers(items: list[Item], original: bytes) -> list[Item]:
    python = [item for item in items if plain(item.base_name).endswith(".py")]
    code = [item for item in python if not _is_named_as_a_test(item)]
    return _worked_on(_defining(original, code), original)


def _require_python(item: Item, data: bytes) -> None:
    is_notebook = data.lstrip().startswith(b"{") and b'"nbformat"' in data
    if is_notebook or data.startswith(_OTHER_FORMATS):
        message = tr(
            "{file} is a notebook, a zip or a document under a Python file's name.", file=item.name
        )
        raise RefusedError("MissingFile", message)


def _latest(versions: list[Item]) -> Item:
    def rank(item: Item) -> tuple[int, ...]:
        copies = [copy_number(part) for part in item.name.split("/")]
        return item.attempt, -item.name.count("/"), sum(copies)

    best = max(map(rank, versions))
    rivals = [item for item in versions if rank(item) == best]
    rivals += [item for item in versions if _is_another_upload(item, rivals[0])]
    # People work on in a duplicate as often as they keep it for a backup.
    if is_a_duplicate(rivals[0].base_name):
        rivals += [item for item in versions if item not in rivals]
    if len(rivals) > 1 and len({item.read(MOST_FILE_BYTES) for item in rivals}) > 1:
        raise _ambiguous(rivals)
    return rivals[0]


def _is_another_upload(item: Item, latest: Item) -> bool:
    """Whether it came with `latest`, in a zip of another name, and so is no earlier attempt."""
    if item.time or item.download != latest.download or item.attempt == latest.attempt:
        return False
    (one, inside), (other, also_inside) = (each.name.partition("/")[:2] for each in (item, latest))
    return bool(inside and also_inside) and plain(one) != plain(other)


def _listed(items: list[Item]) -> str:
    return first_few([item.name for item in items], 6)


def _ambiguous(items: list[Item]) -> RefusedError:
    message = tr("It is ambiguous which file to grade: {files}.", files=_listed(items))
    return RefusedError("AmbiguousFile", message)


def _absent(name: str, items: list[Item]) -> RefusedError:
    message = tr("{file} is missing.", file=name)
    if items and all(re.search(r"(?:text|link)\.html$", item.name) for item in items):
        found = tr("The student handed in a link or online text ({files}).", files=_listed(items))
    else:
        found = tr("The student handed in: {files}.", files=_listed(items) or tr("nothing"))
    return RefusedError("MissingFile", f"{message} {found}")
