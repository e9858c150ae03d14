"""Reads a result alike, be it a lesson's or a track's, and before or after it is made final."""

from grader.core.checks.report import Json


def lessons_of(result: Json) -> list[Json]:
    """A track's result for each lesson; or a lesson's own, alone."""
    return list(result["lessons"].values()) if "lessons" in result else [result]


def has_mark(result: Json) -> bool:
    """Whether its score is a mark: the checks', or the instructor's."""
    override = result.get("override")
    return bool(result["graded"] or (override and override["score"] is not None))


def ids_in(result: Json) -> str:
    """The student's id; or the names of a team's members."""
    return ", ".join(each["name"] for each in result.get("members", ())) or result["student_id"]


def earned_by(result: Json) -> float:
    """What the checks give, before any penalty or override."""
    return float(result["earned" if "earned" in result else "score"])
