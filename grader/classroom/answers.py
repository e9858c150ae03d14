"""Picks the lesson's files out of one student's hand-in."""

import re
from dataclasses import dataclass, field

from grader.classroom.copies import copy_number, is_a_duplicate, original_of, plain
from grader.classroom.file_matching import definitions_in, renamed_among, root_of, versions_by_file
from grader.classroom.items import Item, RefusedError, unpacked
from grader.classroom.student_tests import own_tests_among
from grader.classroom.submit_zips import sort_by_lesson
from grader.core.checks.check_files import is_check_file
from grader.core.checks.new_files import new_files
from grader.core.checks.report import Json
from grader.core.checks.submission import MOST_FILE_BYTES, is_required, size_limit
from grader.core.files import python_sources
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr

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

    def located(self, verdict: Json) -> Json:
        """`verdict`, with its places as the student would find them in what they handed in."""
        return verdict


def find_answer(lesson: Lesson, handed_in: list[Item]) -> Answer:
    """The answer in a hand-in. Raises RefusedError where a guess could grade the wrong file."""
    sorting = sort_by_lesson(lesson, unpacked(handed_in))
    items, answer = sorting.items, Answer(progress=sorting.progress)
    reasons = dict(sorting.set_aside)

    def take(name: str, versions: list[Item], original: bytes) -> None:
        item = _latest(_worked_on(versions, original) or versions)
        answer.files[name] = item.read(size_limit(len(original)))
        if name.endswith(".py"):
            _require_python(item, answer.files[name])
        answer.chosen.append(item)
        reasons.update(dict.fromkeys(versions, tr("superseded by {file}", file=item.name)))
        if len(versions) > 1:
            note = tr("Of {n} versions, {file} was graded.", n=len(versions), file=item.name)
            answer.notes.append(note)

    code = [name for name in lesson.starter if name.endswith(".py")]
    found = versions_by_file(lesson, items)
    for name, original in lesson.starter.items():
        versions = found[name]
        if not versions and code == [name]:
            versions = _by_content(original, items)
        elif code == [name] and not _worked_on(versions, original):
            rivals = _other_answers([item for item in items if item not in versions], original)
            if rivals:
                raise _ambiguous([*versions, *rivals])
        if versions:
            take(name, versions, original)
    taken = dict(zip(answer.files, answer.chosen, strict=True))
    strays = [item for item in items if item not in reasons]
    _fill_from_the_starter(answer, lesson, items, strays)
    beside = _beside(taken, strays)
    beside = _with_copies(beside, "\n".join(python_sources(answer.files).values()))

    def read(name: str) -> bytes:
        return _latest(beside[name]).read(size_limit(0))

    for name in new_files(lesson.starter, lesson.checks, answer.files, beside, read):
        take(name, beside[name], b"")
    if kind_of(lesson).allows("reproduce"):
        for name, versions in own_tests_among(beside, answer.chosen, lesson).items():
            take(name, versions, b"")
    rest = [item for item in items if item not in reasons and len(code) == 1]
    rivals = _other_answers(rest, lesson.starter[code[0]]) if rest else []
    for rival in rivals:
        reasons[rival] = tr("another answer, which was not graded")
    answer.unused = [
        {"file": item.name, "reason": reasons.get(item) or tr("not used by the answer")}
        | ({"is_an_answer": True} if item in rivals else {})
        for item in (*items, *sorting.set_aside)
        if item not in answer.chosen
    ]
    return answer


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


def _beside(taken: dict[str, Item], others: list[Item]) -> dict[str, list[Item]]:
    """The attempts at each other file in the answer's own folder, by its name there."""
    if not taken:
        return {}
    roots = {name: root_of(item, name) for name, item in taken.items()}
    root = min(
        (taken[n].name.rpartition("/")[0] if r is None else r for n, r in roots.items()), key=len
    )
    prefix = f"{root}/" if root else ""
    found: dict[str, list[Item]] = {}
    for item in others:
        if item.name.startswith(prefix):
            found.setdefault(item.name.removeprefix(prefix), []).append(item)
    # An LMS flattens folders, and a student may have zipped a helper to get it past one.
    lost = list({name.rpartition("/")[0] for name in taken if roots[name] is None})
    for name, items in list(found.items()):
        found.setdefault(unzipped := re.sub(r"(?i)^[^/]*\.zip/", "", name), items)
        if len(lost) == 1 and "/" not in unzipped:
            found.setdefault(f"{lost[0]}/{unzipped}", items)
    return found


def _with_copies(files: dict[str, list[Item]], code: str) -> dict[str, list[Item]]:
    """`files`, in which a copy that stands for its original has the original's name."""
    found: dict[str, list[Item]] = {}
    for name, items in files.items():
        folder, slash, base = name.rpartition("/")
        original = folder + slash + original_of(base)
        # Canvas renames a later upload. Elsewhere a copy beside its original is a backup.
        is_later_upload = not slash and all(item.attempt for item in items)
        stands_in = base not in code and (is_later_upload or original not in files)
        found.setdefault(original if stands_in else name, []).extend(items)
    return found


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
    """Those that are not the starter as it was handed out, which is nobody's attempt."""

    def text_of(data: bytes) -> str:
        return decode(data).text.strip()

    return [i for i in versions if text_of(i.read(size_limit(len(original)))) != text_of(original)]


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
    if item.download != latest.download or item.attempt == latest.attempt:
        return False
    (one, inside), (other, also_inside) = (each.name.partition("/")[:2] for each in (item, latest))
    return bool(inside and also_inside) and plain(one) != plain(other)


def _listed(items: list[Item]) -> str:
    return ", ".join(item.name for item in items[:6]) + (", …" if len(items) > 6 else "")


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
