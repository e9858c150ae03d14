"""The report's list of students, which waits on disk until the last has been graded."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from grader.classroom.class_grader import Result
from grader.classroom.letter import Letter
from grader.classroom.pages import macros_of
from grader.classroom.spool import Spool
from grader.classroom.wording import anchor_of

_EMPTY_LINK = re.compile(r'(<a href="#(\w+)">)(?=</a>)')


class StudentList:
    def __init__(self) -> None:
        self._rows = Spool()
        self._names: dict[str, str] = {}

    def close(self) -> None:
        self._rows.close()

    def add(self, result: Result, letter: Letter, text: str, page: str) -> None:
        self._names[anchor_of(result["path"])] = result["student"]
        self._rows.add(macros_of("student").student(result, letter, text, page))

    def __iter__(self) -> Iterator[Markup]:
        """Each row was escaped as it was rendered."""
        for row in self._rows:
            yield Markup(_EMPTY_LINK.sub(self._named, row))

    def _named(self, link: re.Match[str]) -> str:
        return f"{link[1]}{escape(self._names.get(link[2], '?'))}"
