"""Picks the lesson's files out of one student's hand-in."""

import json
import re
import unicodedata
from dataclasses import dataclass, field

from grader.classroom.items import Item, RefusedError, unpacked
from grader.core.checks.check_files import is_check_file
from grader.core.checks.report import Json
from grader.core.checks.submission import MOST_FILE_BYTES, is_required, size_limit
from grader.core.errors import BugkataError
from grader.core.game.events import HANDED_IN_PROGRESS, parse_export
from grader.core.game.progress import tally
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.language import tr

# What browsers, file managers and Canvas add to the name of a second copy.
_COPY = re.compile(
    r"\s*\((\d+)\)|-([1-7])|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?: -)? (?:copy|copie)(?: (\d+))?"
)
_COPIES = re.compile(f"(?:{_COPY.pattern})+$")
_AFTER_SEVENTH_COPY = 8
_DEFINITION = re.compile(r"^(?:async def|def|class)\s+(\w+)", re.MULTILINE)


@dataclass
class Answer:
    files: dict[str, bytes] = field(default_factory=dict)
    chosen: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    progress: Json | None = None
    """XP and hints, as the student's own log reports them."""


def find_answer(lesson: Lesson, handed_in: list[Item]) -> Answer:
    """The answer in a hand-in. Raises RefusedError where a guess could grade the wrong file."""
    items = unpacked(handed_in)
    answer = Answer(progress=_progress(lesson, items))
    code = [name for name in lesson.starter if name.endswith(".py")]
    for name, original in lesson.starter.items():
        versions = _versions(name, lesson, items)
        if not versions and code == [name]:
            versions = _by_content(original, items)
        if not versions and is_required(name, original):
            raise _absent(name, items)
        if not versions:
            answer.files[name] = original
            continue
        item = _latest(versions)
        answer.files[name] = item.read(size_limit(len(original)))
        answer.chosen.append(item)
        if len(versions) > 1:
            note = tr("Of {n} versions, {file} was graded.", n=len(versions), file=item.name)
            answer.notes.append(note)
    return answer


def _plain(file_name: str) -> tuple[str, int]:
    """The name without what saving it again adds, and which copy that makes it."""
    name = unicodedata.normalize("NFC", file_name).casefold()
    stem, dot, suffix = re.sub(r"(\.py)(?:\.txt|\.py)$", r"\1", name).partition(".")
    copies = _COPIES.search(stem)
    if not copies:
        return stem + dot + suffix, 0
    marks = [each.groups() for each in _COPY.finditer(copies[0])]
    number = sum(int(next(filter(None, mark), _AFTER_SEVENTH_COPY)) for mark in marks)
    return stem[: copies.start()] + dot + suffix, number


def _versions(name: str, lesson: Lesson, items: list[Item]) -> list[Item]:
    folder, _, base = name.rpartition("/")
    found = [item for item in items if _plain(item.base_name)[0] == _plain(base)[0]]
    # An LMS flattens folders, so they count only where the lesson needs them to tell files apart.
    twins = [other for other in lesson.starter if other.rpartition("/")[2] == base]
    if len(twins) > 1:
        longer = tuple(f"/{other}" for other in twins if len(other) > len(name))
        found = [
            i
            for i in found
            if f"/{i.name}".endswith(f"/{name}") and not f"/{i.name}".endswith(longer)
        ]
    return [item for item in found if folder or "checks" not in item.name.split("/")[-2:-1]]


def _by_content(starter: bytes, items: list[Item]) -> list[Item]:
    """Under another name: the only Python file, or those that define what the starter does."""
    python = [item for item in items if _plain(item.base_name)[0].endswith(".py")]
    if len(python) > 1:
        python = [i for i in python if not is_check_file(i.name) and i.base_name != "conftest.py"]
    if len({_plain(item.base_name)[0] for item in python}) > 1:
        wanted = set(_DEFINITION.findall(decode(starter).text))
        texts = ((item, decode(item.read(MOST_FILE_BYTES)).text) for item in python)
        python = [i for i, text in texts if wanted & set(_DEFINITION.findall(text))] or python
    if len({_plain(item.base_name)[0] for item in python}) > 1:
        raise _ambiguous(python)
    return python


def _latest(versions: list[Item]) -> Item:
    def rank(item: Item) -> tuple[int, ...]:
        copies = [_plain(part)[1] for part in item.name.split("/")]
        return item.attempt, -item.name.count("/"), sum(copies)

    best = max(map(rank, versions))
    rivals = [item for item in versions if rank(item) == best]
    if len(rivals) > 1 and len({item.read(MOST_FILE_BYTES) for item in rivals}) > 1:
        raise _ambiguous(rivals)
    return rivals[0]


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


def _progress(lesson: Lesson, items: list[Item]) -> Json | None:
    logs = [item for item in items if _plain(item.base_name)[0] == HANDED_IN_PROGRESS]
    if not logs:
        return None
    log = max(logs, key=lambda item: item.attempt)
    text = decode(log.read(5 * MOST_FILE_BYTES)).text
    try:
        state = tally(parse_export(text, log.name)[0]).of(lesson.id)
        handed_in_for = json.loads(text).get("lesson", lesson.id)
    except (BugkataError, ValueError, AttributeError):
        return None
    if handed_in_for != lesson.id:
        message = tr("This was handed in for another lesson: {id}.", id=str(handed_in_for)[:80])
        raise RefusedError("OtherLesson", message)
    return {
        "xp": state.xp,
        "hints": sorted(state.hints),
        "solution": state.solution_cost is not None,
    }
