"""Grades one submission inside Gradescope, and writes its results.json."""

import json
import time
from pathlib import Path

from grader.classroom.class_grader import OUR_FAILURES, ClassGrader, Result
from grader.classroom.feedback import feedback_on
from grader.classroom.handins import Handin
from grader.classroom.items import item_at
from grader.core.checks.report import Json, bugs_fixed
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
    lesson = load_lesson(root / "source/lessons" / settings["lesson"])
    private = [root / "submission", root / "results"]
    class_grader = ClassGrader(lesson, private, hard_memory_bytes=_HARD_MEMORY_BYTES)
    # Standard output is shown to the instructor alone.
    print("Confinement:", json.dumps(class_grader.protections))
    handin = Handin("submission", folder, "", [item_at(str(root / "submission"), "", True)])
    (result,) = class_grader.mark_all([handin], jobs=1)
    document = results_for(lesson, result, settings["points"])
    document["execution_time"] = round(time.monotonic() - started)
    write_atomically(root / "results/results.json", json.dumps(document).encode())


def results_for(lesson: Lesson, result: Result, points: float) -> Json:
    if not result["graded"] and result["error"]["kind"] in OUR_FAILURES:
        # With no score, as a zero would pass for a mark.
        output = f"{tr('This could not be graded')}. {result['error']['message']}"
        return {"output": output, "output_format": "text"}
    feedback = feedback_on(lesson, result)
    share = points / (len(feedback.bugs) + len(feedback.reproduced))
    tests = [
        _test(
            tr("Bug {n}: {title}", n=number, title=title) if title else tr("Bug {n}", n=number),
            fixed,
            score=round(share, 2) if fixed else 0.0,
            max_score=round(share, 2),
        )
        for number, fixed, title in feedback.bugs
    ]
    tests += [
        _test(
            tr("Bug {n}, reproduced", n=number),
            is_reproduced,
            score=round(share, 2) if is_reproduced else 0.0,
            max_score=round(share, 2),
        )
        for number, is_reproduced in feedback.reproduced.items()
    ]
    tests += [
        _test(
            check["name"],
            not check["detail"],
            output=f"{_described(check['detail'])}\n{check['output']}".strip(),
            visibility="hidden" if check["hidden"] or check["withheld"] else "visible",
        )
        for check in result["checks"]
    ]
    summary = [bugs_fixed(sum(fixed for _, fixed, _ in feedback.bugs), len(feedback.bugs))]
    summary += [_described(feedback.error), feedback.about_hidden]
    summary += [*feedback.about_tests, *result["notes"]]
    return {
        "score": round(result["score"] * points, 2),
        "output": "\n".join(filter(None, summary)),
        # The default would render the student's text as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [{"number": str(number), **test} for number, test in enumerate(tests, 1)],
    }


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
    place = f"{failure['file']}:{failure['line']}: " if failure["line"] else ""
    lines = [
        *failure.get("check_source", ()),
        *failure.get("calls", ()),
        place + failure["message"],
    ]
    return "\n".join([*lines, failure.get("explanation", "")]).strip()
