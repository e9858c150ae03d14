"""Makes a case of an exercise: reports in place of failing checks, and a hint on reproducing."""

import re
import tempfile
from pathlib import Path

from grader.core.checks.report import CheckResult, headline
from grader.core.checks.sealed import is_sealed, witnesses_in
from grader.core.checks.values import shorten
from grader.core.files import Files, write_files
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.lessons.reader import load_lesson
from grader.core.text.charsets import decode, encode_source, split_lines
from grader.core.text.language import plural, tr
from grader.forge.write_up import fenced, steady
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

_LONGEST_REPORT = 160
_LONGEST_HINT = 600


def as_a_case(exercise: Files, runner: Runner) -> dict[str, bytes]:
    """The files of a case, from those of an exercise."""
    files = {
        **exercise,
        "lesson.toml": b'kind = "case"\n' + exercise["lesson.toml"],
    }
    with tempfile.TemporaryDirectory(prefix="bugkata-") as scratch:
        write_files(Path(scratch, "case"), files)
        lesson = load_lesson(Path(scratch, "case"))
    symptoms = _symptoms(lesson, Grader(lesson, runner))
    opening = plural(
        len(symptoms),
        "This code has a bug, and no test shows it. All that you have is a report:",
        "This code has {n} bugs, and no test shows them. All that you have is a report on each:",
    )
    reports = [fenced("text", _report(check)) for check in symptoms.values()]
    parts = [opening, *reports, lesson.prose.debrief_under(tr("Debrief"))]
    files["lesson.md"] = ("\n\n".join(parts) + "\n").encode(errors="replace")
    # From the last line up, so that each insertion leaves the other places as they are.
    firsts = [
        (bug.hints[0], symptoms[bug.number])
        for bug in lesson.bugs
        if bug.hints and bug.number in symptoms
    ]
    for hint, check in sorted(firsts, key=lambda each: -each[0].line):
        name = f"starter/{hint.file}"
        lines = split_lines(decode(files[name]).text)
        if margin := re.match(r"[ \t]*(?=#)", lines[hint.line - 1]):
            lines.insert(hint.line - 1, f"{margin[0]}# hint: -{hint.cost} xp {_hint(check)}\n")
            files[name] = encode_source("".join(lines))
    return files


def _symptoms(lesson: Lesson, grader: Grader) -> dict[int, CheckResult]:
    """For each bug, the check that shows it best."""
    found = {}
    for bug in lesson.bugs:
        run = grader.runner.run(grader.suite, lesson.versions[bug.number])
        report = kind_of(lesson).judge(lesson.id, grader.key, run)
        failing = [c for c in witnesses_in(report, grader.key.witnesses)[bug.number] if c.failure]
        if report.error:
            failing = [CheckResult(tr("the code loads"), "failed", report.error)]
        if failing:
            found[bug.number] = min(failing, key=_dullness)
    return found


def _dullness(check: CheckResult) -> tuple[bool, bool, int]:
    """A sort key. A check that used to be visible has a name that a person chose."""
    calls = check.failure.calls if check.failure else []
    return not calls, is_sealed(check.id), len(calls)


def _promise(check: CheckResult) -> str:
    name = check.name.partition("[")[0].rpartition("::")[2]
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", name.removeprefix("test")).strip().lower()


def _report(check: CheckResult) -> str:
    """What somebody saw, without the input: finding one is the learner's work."""
    failure = check.failure
    assert failure
    lines = [tr("Something is wrong with: {promise}", promise=_promise(check))]
    called = [re.search(r"(\w+)(\(|$)", call.partition("  # ")[0]) for call in failure.calls]
    if names := [f"{found[1]}()" for found in called if found and found.string[0] != "#"]:
        lines.append("  " + tr("after: {calls}", calls=", ".join(dict.fromkeys(names))))
    if failure.comparison:
        lines += [f"  {label}: {value}" for label, value, _ in failure.comparison.rows]
    elif failure.frames:
        lines.append(f"  {headline(failure.message)}")
    return "\n".join(shorten(steady(line), _LONGEST_REPORT) for line in lines)


def _hint(check: CheckResult) -> str:
    failure = check.failure
    assert failure
    calls = "; ".join(call.partition("  # ")[0] for call in failure.calls if call[0] != "#")
    if calls:
        text = tr("To make it happen, try: {calls}", calls=calls)
    else:
        text = tr("To make it happen, test this: {promise}", promise=_promise(check))
    return shorten(" ".join(steady(text).splitlines()), _LONGEST_HINT)
