"""The rows of grades.csv."""

import re

from grader.classroom.class_grader import Result
from grader.classroom.result_fields import earned_by, has_mark, lessons_of
from grader.classroom.roster import Student
from grader.core.checks.report import Json
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.kinds import kind_of

_COLUMNS = (
    *("student", "student_id", "submission", "status", "score", "bugs_fixed", "bugs", "late"),
    *("xp_self_reported", "hints_self_reported", "note", "feedback"),
)
_LATER_COLUMNS = ("flags", "earned", "handed_in", "days_late", "override", "comment", "members")


def columns_of(assignment: Assignment) -> list[str]:
    asks_for_tests = any(kind_of(each).allows("reproduce") for each in assignment.lessons)
    by_lesson = [f"score_{each.id}" for each in assignment.lessons if assignment.is_track]
    return [*_COLUMNS, *["bugs_reproduced"] * asks_for_tests, *_LATER_COLUMNS, *by_lesson]


def cells_of(result: Result, page: str) -> dict[str, object]:
    progress, graded = result["self_reported"], result["graded"]
    bugs = [bug for lesson in lessons_of(result) for bug in lesson["bugs"]]
    notes = [result["error"]["message"]] if result["error"] else []
    override = result.get("override") or {}
    by_lesson = result.get("lessons", {})
    return {
        **{name: result[name] for name in ("student", "student_id", "submission")},
        "status": result["status"]
        if graded
        else "overridden"
        if has_mark(result)
        else "needs review",
        "score": round(result["score"], 4) if has_mark(result) else "",
        "bugs_fixed": sum(bug["fixed"] for bug in bugs) if graded else "",
        "bugs": len(bugs),
        "bugs_reproduced": sum(bug["reproduced"] for bug in bugs) if graded else "",
        "late": {True: "yes", False: "no", None: ""}[result["late"]],
        "xp_self_reported": progress and progress["xp"],
        "hints_self_reported": progress and len(progress["hints"]),
        "note": " ".join(notes + result["notes"]),
        "feedback": page,
        "flags": " ".join(dict.fromkeys(flag["kind"] for flag in result.get("flags", ()))),
        "earned": round(earned_by(result), 4) if graded else "",
        "handed_in": result.get("handed_in"),
        "days_late": result.get("days_late"),
        "override": override.get("score"),
        "comment": override.get("comment"),
        "members": "; ".join(map(_member, result.get("members", ()))),
        **{f"score_{id}": round(one["score"], 4) for id, one in by_lesson.items() if one["graded"]},
    }


def _member(member: Json) -> str:
    score = member.get("score")
    return f"{member['name']} ({member['id']})" + ("" if score is None else f": {score:.4g}")


def cells_of_absent(student: Student) -> dict[str, object]:
    """Only an override gives them a score."""
    return {
        "student": student.name,
        "student_id": student.id,
        "status": "no submission",
        "score": student.score,
        "override": student.score,
    }


def as_spreadsheet_text(value: object) -> object:
    """A cell's value, with a quote before anything that a spreadsheet would run as a formula."""
    if isinstance(value, str):
        value = re.sub(r"[\x00-\x1f\x7f]", " ", value)
        # Where a semicolon is the list separator, what follows one starts a cell of its own.
        return re.sub(r"(^|;)(?=\s*\"?[=+\-@＝＋－＠])", r"\1'", value)
    return value
