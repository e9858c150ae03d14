"""Keeps an error in the reading of one hand-in from ending the run, and says what was lost."""

from collections.abc import Callable, Iterable

from grader.classroom.flags.flag import Evidence, flag
from grader.core.checks.report import Json
from grader.core.text.language import tr


def flags_from(search: Callable[[], list[Json]]) -> list[Json]:
    try:
        return search()
    except Exception as error:
        return [unexamined([evidence_of(error)])]


def evidence_of(error: Exception) -> Evidence:
    return Evidence("", None, f"{type(error).__name__}: {error}")


def unexamined(evidence: Iterable[Evidence]) -> Json:
    message = tr("Its code could not all be examined, so it may lack flags. Its mark stands.")
    return flag("unexamined", message, evidence)
