"""Reads every hand-in before any is graded, so that each result has all its flags when it comes."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from grader.classroom.answers import Answer, find_answer
from grader.classroom.flags.edits import Edits
from grader.classroom.flags.mishaps import evidence_of, unexamined
from grader.classroom.flags.owners import owner_of
from grader.classroom.flags.review import Review
from grader.classroom.handins import Handin
from grader.classroom.items import RefusedError
from grader.core.checks.report import Json
from grader.core.files import Files, fingerprint
from grader.core.lessons.lesson import Lesson

# The answers that fit in this need not be found, or read, a second time.
_KEPT_BYTES = 4_000_000
_BYTES_BESIDE_FILES = 1500
_BYTES_AN_EDIT, _BYTES_A_TOKEN = 400, 60


class Survey:
    def __init__(self, lesson: Lesson, review: Review, handins: Sequence[Handin]) -> None:
        self._lesson, self._review = lesson, review
        self._shared = review.new_search()
        self._kept: dict[int, Answer] = {}
        self._kept_edits: dict[str, Edits] = {}
        self._mishaps: dict[int, Json] = {}
        self._room = _KEPT_BYTES
        for handin in handins if len(handins) > 1 else ():
            with contextlib.suppress(RefusedError):
                answer = self.answer_in(handin)
                key = fingerprint(answer.files)
                edits = partial(self._read_and_keep, key, answer.files)
                try:
                    self._shared.add(key, edits, owner_of(handin, lesson), handin.path)
                except Exception as error:
                    self._mishaps[id(handin)] = unexamined([evidence_of(error)])
                self._keep(handin, answer)
        self._shared.settle()

    def _keep(self, handin: Handin, answer: Answer) -> None:
        self._room -= _BYTES_BESIDE_FILES + sum(item.size for item in answer.chosen)
        # A file from a student's own zip holds all of that zip in memory.
        if self._room > 0 and not any(".zip/" in item.name.lower() for item in answer.chosen):
            self._kept[id(handin)] = answer

    def _read_and_keep(self, key: str, files: Files) -> Edits:
        edits = self._review.edits_of(files)
        places = [each.place for each in edits.remarks] + [each.place for each in edits.statements]
        self._room -= sum(_BYTES_AN_EDIT + 2 * len(place.text) for place in places)
        self._room -= _BYTES_A_TOKEN * sum(len(each.tokens) for each in edits.statements)
        if self._room > 0:
            self._kept_edits[key] = edits
        return edits

    def edits_of(self, key: str, files: Files) -> Edits:
        """`key` is the fingerprint of `files`."""
        return self._kept_edits.pop(key, None) or self._review.edits_of(files)

    def answer_in(self, handin: Handin) -> Answer:
        if handin.doubt:
            raise RefusedError("AmbiguousStudent", handin.doubt)
        return self._kept.pop(id(handin), None) or find_answer(self._lesson, handin.items)

    def flags_for(self, handin: Handin, key: str, edits: Callable[[], Edits]) -> list[Json]:
        """`key` is the fingerprint of its answer."""
        if id(handin) in self._mishaps:
            return [self._mishaps[id(handin)]]
        return self._shared.flags_for(key, edits, owner_of(handin, self._lesson))
