"""Grades one submission inside Gradescope, and writes its results.json."""

import json
import time
from pathlib import Path

from grader.classroom.assignment_grader import AssignmentGrader
from grader.classroom.class_grader import OUR_FAILURES, Result
from grader.classroom.gradescope_metadata import read_metadata
from grader.classroom.handins import Handin
from grader.classroom.items import item_at
from grader.classroom.lateness import take_penalty
from grader.classroom.letter import Part, letter_for
from grader.classroom.result_fields import lessons_of
from grader.classroom.track_results import with_refusals_as_zero
from grader.classroom.wording import place_of
from grader.core.checks.report import Json
from grader.core.lessons.assignment import Assignment, as_assignment, load_assignment
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import load_lesson
from grader.core.text.language import tr, use_language
from grader.storage.atomic import write_atomically

# Gradescope ends a container that passes 768 MB, and bugkata's own processes need some of that.
_HARD_MEMORY_BYTES = 640 * 1024 * 1024


def main(folder: str) -> None:
    started, root = time.monotonic(), Path(folder)
    settings = json.loads((root / "source/autograder.json").read_bytes())
    use_language(settings["language"])
    path = root / "source/lessons" / (settings.get("track") or settings["lesson"])
    assignment = load_assignment(path) or Assignment.of_lesson(load_lesson(path))
    private = [root / "submission", root / "results", root / "submission_metadata.json"]
    grader = AssignmentGrader(assignment, private, hard_memory_bytes=_HARD_MEMORY_BYTES)
    # Standard output is shown to the instructor alone.
    print("Confinement:", json.dumps(grader.protections), *grader.warnings)
    handin = Handin("submission", folder, "", [item_at(str(root / "submission"), "", True)])
    (result,) = grader.mark_all([handin], jobs=1)
    for flag in result["flags"]:
        # A result without a score has no hidden test to hold them.
        print(f"{flag['kind']}: {flag['message']}", _evidence(flag), sep="\n")
    if assignment.is_track and not result["graded"]:
        result = with_refusals_as_zero(result)
    if assignment.terms.due:
        stated = read_metadata(root / "submission_metadata.json")
        due = stated.deadline(assignment.terms.due, assignment.terms.extensions)
        # In the deadline's zone, so that the student reads both on one clock.
        result["handed_in"] = stated.time and stated.time.astimezone(due.tzinfo).isoformat()
        result["earned"] = result["score"]
        result["time_doubt"] = "" if stated.time else tr("Gradescope did not state it.")
        take_penalty(result, due, assignment.terms.late_per_day, due != assignment.terms.due)
    document = results_for(assignment, result, settings["points"])
    document["execution_time"] = round(time.monotonic() - started)
    write_atomically(root / "results/results.json", json.dumps(document).encode())


def results_for(lesson: Lesson | Assignment, result: Result, points: float) -> Json:
    for error in (each["error"] for each in lessons_of(result) if not each["graded"]):
        if error["kind"] in (*OUR_FAILURES, "Unreliable"):
            # With no score, as a zero would pass for a mark.
            output = f"{tr('This could not be graded')}. {error['message']}"
            return {"output": output, "output_format": "text"}
    assignment = as_assignment(lesson)
    letter = letter_for(assignment, result)
    tests = [test for part in letter.parts for test in _tests_of(assignment, part, points)]
    tests += [
        _test(
            f"{flag['kind']}: {flag['message']}", False, output=_evidence(flag), visibility="hidden"
        )
        for flag in result.get("flags", ())
    ]
    # Here a student can mend a hand-in at once, so one that is refused scores 0 and says why.
    summary = list(letter.reckoning) if result["graded"] else []
    for _, its_own, feedback in letter.parts:
        lines = [_described(feedback.error), feedback.about_score, feedback.about_hidden]
        lines += [*feedback.about_tests, *its_own["notes"]]
        prefix = f"{its_own['lesson']}: " if len(letter.parts) > 1 else ""
        summary += [prefix + line for line in lines if line]
    summary += [tr("Next: {step}", step=letter.next_step)] if letter.next_step else []
    return {
        "score": round(result["score"] * points, 2),
        "output": "\n".join(summary),
        # The default would render the student's text as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [{"number": str(number), **test} for number, test in enumerate(tests, 1)],
    }


def _tests_of(assignment: Assignment, part: Part, points: float) -> list[Json]:
    lesson, result, feedback = part
    terms = assignment.terms
    steps = [
        (n, tr("Bug {n}: {title}", n=n, title=title) if title else tr("Bug {n}", n=n), fixed)
        for n, fixed, title in feedback.bugs
    ]
    steps += [(n, tr("Bug {n}, reproduced", n=n), done) for n, done in feedback.reproduced.items()]
    points *= terms.weight_of(lesson.id) / sum(terms.weight_of(e.id) for e in assignment.lessons)
    whole = sum(terms.weight_of_bug(lesson.id, number) for number, _, _ in steps)
    prefix = f"{lesson.id}: " if assignment.is_track else ""
    tests = []
    for number, name, is_done in steps:
        most = round(points * terms.weight_of_bug(lesson.id, number) / whole, 2)
        tests.append(_test(prefix + name, is_done, score=most if is_done else 0.0, max_score=most))
    return tests + [
        _test(
            prefix + check["name"],
            not check["detail"],
            output=f"{_described(check['detail'])}\n{check['output']}".strip(),
            visibility="hidden" if check["hidden"] or check["withheld"] else "visible",
        )
        for check in result["checks"]
    ]


def _evidence(flag: Json) -> str:
    return "\n".join(f"{place_of(e) or e['file']}  {e['text']}" for e in flag["evidence"])


def _test(name: str, passed: bool, **fields: object) -> Json:
    status = "passed" if passed else "failed"
    return {
        "name": name,
        "status": status,
        "output_format": "text",
        "visibility": "visible",
        **fields,
    }


def _described(failure: Json | None) -> str:
    if not failure:
        return ""
    place = f"{place_of(failure)}: " if failure["line"] else ""
    lines = [
        *failure.get("check_source", ()),
        *failure.get("calls", ()),
        place + failure["message"],
    ]
    return "\n".join([*lines, failure.get("explanation", "")]).strip()
