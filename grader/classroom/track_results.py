"""Puts a student's results for the lessons of a track together as one."""

from grader.classroom.class_grader import Result
from grader.classroom.flags.flag import flag
from grader.classroom.handins import Handin
from grader.classroom.items import RefusedError, as_the_lms_states
from grader.classroom.lesson_shares import Shares
from grader.core.checks.report import NEARLY, Failure, Json, Report
from grader.core.lessons.assignment import Assignment
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.terms import Terms
from grader.core.text.language import tr

# What differs by lesson. The rest of a lesson's result says whose it is, as the track's does.
_OF_THE_STUDENT = ("submission", "path", "student", "student_id", "system", "entries")


def weighted_score(terms: Terms, lesson: Lesson, result: Result) -> float:
    """A lesson's score, in which each bug counts for its weight."""
    if result["status"] == "passed":
        return 1.0
    steps = ["fixed", "reproduced"] if kind_of(lesson).allows("reproduce") else ["fixed"]
    weighed = [
        (terms.weight_of_bug(lesson.id, bug["number"]), bug[step])
        for bug in result["bugs"]
        for step in steps
    ]
    earned = sum(weight for weight, is_done in weighed if is_done)
    return min(earned / sum(weight for weight, _ in weighed), NEARLY)


def track_result(
    assignment: Assignment, handin: Handin, shares: Shares, graded: dict[str, Result]
) -> Result:
    """`graded` has the lessons that were handed in. One without a mark leaves the whole so."""
    terms = assignment.terms
    lessons: dict[str, Result] = {
        lesson.id: _report(terms, lesson, graded[lesson.id])
        if lesson.id in graded
        else _unmarked(terms, lesson, Failure("NotHandedIn", tr("This lesson was not handed in.")))
        | {"graded": True, "missing": True}
        for lesson in assignment.lessons
    }
    result = _whole(assignment, handin, lessons)
    used = list(dict.fromkeys(name for each in graded.values() for name in each["files"]))
    unused = {each["file"]: each for one in graded.values() for each in one["unused"]}
    unused |= {i.name: {"file": i.name, "reason": why} for i, why in shares.set_aside.items()}
    # A notebook that one lesson used may still be another's real answer.
    rivals = {e["file"]: e for one in graded.values() for e in one["unused"] if "is_an_answer" in e}
    # A starter that comes back untouched is no work, and so no late work.
    timed = [each for each in graded.values() if not each["unchanged"]] or graded.values()
    times = [each["handed_in"] for each in timed if each["handed_in"]]
    lateness = [each["late"] for each in timed if each["late"] is not None]
    result |= {
        "files": used,
        "unused": [
            *(each for name, each in unused.items() if name not in {*used, *rivals}),
            *rivals.values(),
        ],
        "handed_in": max(times, default=None),
        "late": any(lateness) if lateness else None,
        "flags": [flag | {"lesson": id} for id in graded for flag in graded[id]["flags"]],
        "notes": [f"{id}: {note}" for id in graded for note in graded[id]["notes"]],
    }
    missing = [id for id in lessons if id not in graded]
    if missing and (strays := [item.name for item in shares.strays if item.name not in used]):
        result["flags"].append(_unplaced_work(missing, strays))
    for id, items in shares.lookalikes.items():
        if graded[id]["unchanged"]:
            result["flags"].append(_work_elsewhere(id, [item.name for item in items]))
    counted = {id: each for id, each in lessons.items() if each["weight"]}
    if refused := next((id for id, each in counted.items() if not each["graded"]), None):
        error = counted[refused]["error"]
        return result | {"error": error | {"message": f"{refused}: {error['message']}"}}
    return with_refusals_as_zero(result)


def with_refusals_as_zero(result: Result) -> Result:
    """The weighted mean, also where a lesson could not be graded."""
    counted = {id: each for id, each in result["lessons"].items() if each["weight"]}
    earned = sum(each["score"] * each["weight"] for each in counted.values())
    is_passed = all(each["status"] == "passed" for each in counted.values())
    return result | {
        "graded": True,
        "status": "passed" if is_passed else "failed",
        "score": 1.0 if is_passed else earned / sum(each["weight"] for each in counted.values()),
    }


def refused_result(assignment: Assignment, handin: Handin, refusal: RefusedError) -> Result:
    failure = Failure(refusal.kind, str(refusal))
    lessons = {each.id: _unmarked(assignment.terms, each, failure) for each in assignment.lessons}
    return _whole(assignment, handin, lessons) | {"error": failure.to_json()}


def _whole(assignment: Assignment, handin: Handin, lessons: dict[str, Result]) -> Result:
    """A result with no mark."""
    logs = [each["self_reported"] for each in lessons.values() if each["self_reported"]]
    progress = {
        "xp": sum(log["xp"] for log in logs),
        "hints": [
            f"{id}/{hint}"
            for id, each in lessons.items()
            for hint in (each["self_reported"] or {"hints": []})["hints"]
        ],
        "solution": any(log["solution"] for log in logs),
    }
    return {
        **{name: getattr(handin, name) for name in _OF_THE_STUDENT},
        **as_the_lms_states(handin.items),
        "assignment": assignment.id,
        "graded": False,
        "status": "error",
        "score": 0.0,
        "error": None,
        "self_reported": progress if logs else None,
        **{name: [] for name in ("files", "unused", "flags", "notes")},
        "lessons": lessons,
    }


def _report(terms: Terms, lesson: Lesson, result: Result) -> Result:
    return {name: value for name, value in result.items() if name not in _OF_THE_STUDENT} | {
        "score": weighted_score(terms, lesson, result),
        "weight": terms.weight_of(lesson.id),
        "missing": False,
    }


def _unmarked(terms: Terms, lesson: Lesson, failure: Failure) -> Result:
    bugs = dict.fromkeys((bug.number for bug in lesson.bugs), False)
    report = Report(lesson.id, "error", [], bugs, failure).to_json()
    report["bugs"] = [bug | {"failing": [], "untouched": False} for bug in report["bugs"]]
    nothing = dict.fromkeys(("late", "handed_in", "self_reported"))
    empty: Json = {name: [] for name in ("files", "unused", "change", "flags")}
    return _report(
        terms, lesson, {"graded": False, "unchanged": False, **nothing, **empty, **report}
    )


def _unplaced_work(missing: list[str], strays: list[str]) -> Json:
    message = tr(
        "Nothing was found for {lessons}, which scores 0, yet these files went unused: {files}.",
        lessons=", ".join(missing),
        files=", ".join(strays[:6]),
    )
    return flag("unplaced-work", message, [])


def _work_elsewhere(lesson: str, files: list[str]) -> Json:
    message = tr(
        "{lesson} came back unchanged, yet these files seem to hold work on it: {files}.",
        lesson=lesson,
        files=", ".join(files[:6]),
    )
    return flag("unplaced-work", message, [])
