"""What cannot be shown as it was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.errors import Problem
from grader.core.text.language import tr


@dataclass(frozen=True)
class Flaw:
    """Its texts are not yet translated, since one rendering serves every language."""

    line: int
    cause: str
    remedy: str
    values: Mapping[str, object] = field(default_factory=dict)

    def problem(self, file: Path) -> Problem:
        cause, remedy = tr(self.cause, **self.values), tr(self.remedy, **self.values)
        return Problem(cause, remedy, file, self.line, "warning")
