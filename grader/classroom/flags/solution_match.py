"""What an answer shares with the lesson's solution beyond the fix itself."""

from itertools import pairwise

from grader.classroom.flags.edits import Edits, edits_of
from grader.classroom.flags.flag import flag
from grader.classroom.flags.vocabulary import Vocabulary
from grader.core.checks.report import Json
from grader.core.files import Files
from grader.core.text.language import tr

_FEWEST_WORDS = 4
_FEWEST_NAMES, _FEWEST_STATEMENTS = 2, 3


class SolutionMatch:
    def __init__(self, starter: Files, solution: Files, told: Vocabulary) -> None:
        own = edits_of(starter, solution)
        self._fix = {each.shape for each in own.statements}
        self._remarks = {
            each.shape
            for each in own.remarks
            if len(each.shape.split()) >= _FEWEST_WORDS and not told.has(each.shape)
        }
        # A keyword argument is a library's name, so only what the solution binds counts.
        bound = {name for each in own.statements for name in _bound_by(each.tokens)}
        names = {each.shape: told.inventions(each) & bound for each in own.statements}
        self._names = {shape: found for shape, found in names.items() if found}

    def flags_for(self, edits: Edits) -> list[Json]:
        evidence = [each.place for each in edits.remarks if each.shape in self._remarks]
        same = {each.shape: each.place for each in edits.statements if each.shape in self._names}
        names = {name for shape in same for name in self._names[shape]}
        if len(names) >= _FEWEST_NAMES and len(same) >= _FEWEST_STATEMENTS:
            evidence += same.values()
        message = tr(
            "It has comments or names of the lesson's solution that are in neither the starter, "
            "the lesson's text nor the hints."
        )
        return [flag("matches-solution", message, evidence)] if evidence else []

    def flags_once_opened(self, edits: Edits) -> list[Json]:
        """For a student whose own log says that they opened the solution."""
        code = [each for each in edits.statements if not each.is_in_a_test]
        if not code or {each.shape for each in code} != self._fix:
            return []
        message = tr(
            "The student's own log says that the solution was opened, and the code is the same as "
            "the solution's."
        )
        return [flag("matches-solution", message, (each.place for each in code))]


def _bound_by(tokens: list[str]) -> list[str]:
    after = [b for a, b in pairwise(tokens) if a in ("def", "class", "as", "for")]
    targets = tokens[: tokens.index("=")] if "=" in tokens else []
    return after if "(" in targets else after + targets
