"""What Gradescope states of a submission: when it came, whose it is, and their extensions."""

import contextlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.classroom.by_student import ByStudent, labels_for
from grader.core.lessons.terms import ASSIGNMENT


@dataclass
class Metadata:
    time: datetime | None = None
    students: list[list[str]] = field(default_factory=list)
    """The ids of each."""
    extensions: list[datetime] = field(default_factory=list)
    """Those that were granted in Gradescope itself."""

    def deadline(self, due: datetime, extensions: Mapping[str, datetime]) -> datetime:
        by_student = ByStudent(extensions, ASSIGNMENT)
        own = [by_student.of([label]) for ids in self.students for label in _labels(ids)]
        granted = [each.astimezone(due.tzinfo) for each in self.extensions]
        return max([due, *granted, *filter(None, own)])


def _labels(ids: list[str]) -> list[str]:
    """Only one student is seen here, so digits before an @ may be another's student id."""
    has_a_student_id = any(id and "@" not in id for id in ids)
    numbered = [id for id in ids if has_a_student_id and re.match(r"\d+@", id)]
    return labels_for(id for id in ids if id not in numbered) + numbered


def read_metadata(path: Path) -> Metadata:
    """As much of it as can be read."""
    found = Metadata()
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        stated = json.loads(path.read_bytes())
        usual = (stated.get("assignment") or {}).get("due_date")
        for user in stated.get("users") or ():
            found.students.append([str(user.get(name) or "") for name in ("sid", "email")])
            if (own := (user.get("assignment") or {}).get("due_date")) and own != usual:
                found.extensions.append(datetime.fromisoformat(own))
        # Last, so that there is no penalty where an extension could not be read.
        found.time = datetime.fromisoformat(stated["created_at"])
    return found
