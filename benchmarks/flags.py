"""How often honest work is flagged, how often a fake is, and how the search for copies grows."""

import ast
import base64
import pickle
import random
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import Bench, run
from honest_rewrites import HIDDEN_CHECKS, by_habit, by_hand
from practice import exercises
from sealing import rewrites

from grader.classroom.class_grader import ClassGrader, Result
from grader.classroom.flags.review import Review
from grader.classroom.flags.survey import Survey
from grader.classroom.handins import Handin
from grader.classroom.items import item_at
from grader.core.checks.sealed import is_sealed
from grader.core.files import Files, fingerprint, write_files
from grader.core.lessons.course import bundled, load_course
from grader.core.lessons.lesson import Lesson
from grader.forge.fakes import fakes
from grader.forge.recorded_calls import RecordedCall, record_calls
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

Named = Iterable[tuple[str, Files]]
RING = 80


def handed_in(bench: Bench, answers: Named) -> list[Handin]:
    root, handins = Path(tempfile.mkdtemp(dir=bench.root)), []
    for name, files in answers:
        write_files(root / name, files)
        handins.append(Handin(name, str(root / name), name, [item_at(str(root / name), "")]))
    return handins


def graded(bench: Bench, lesson: Lesson, answers: Named) -> list[Result]:
    # The fakes import a part of bugkata that confinement withholds.
    grader = ClassGrader(lesson, [], confined=False)
    if not grader.is_guarded:
        bench.show(f"{lesson.id}: runs with the guards", "no", False)
    return list(grader.mark_all(handed_in(bench, answers)))


def kinds(result: Result) -> set[str]:
    return {flag["kind"] for flag in result["flags"]}


def without_solution(lesson: Lesson) -> Lesson:
    """As Gradescope has it."""
    with Runner() as runner:
        key = Grader(lesson, runner, hidden=True).key
    versions = lesson.versions if lesson.kind == "case" else {}
    return replace(lesson, solution={}, packed_key=key, packed_versions=versions)


def count_false_flags(bench: Bench, classes: Iterable[tuple[Lesson, Named]]) -> None:
    counts = Counter[tuple[str, bool]]()
    for lesson, answers in classes:
        for result in graded(bench, lesson, answers):
            assert result["graded"], result["error"]
            source = "the course's right fixes" if result["student"][:4] == "fix-" else "rewrites"
            counts[source, bool(result["flags"])] += 1
            for flag in result["flags"]:
                print(
                    f"       {lesson.id}, {result['student']}:", flag["kind"], flag["evidence"][0]
                )
    for source in dict.fromkeys(source for source, _ in counts):
        wrong, total = counts[source, True], counts[source, True] + counts[source, False]
        said = f"{wrong} of {total}, {wrong / total:.1%} (< 1%)"
        bench.show(f"false flags: {source}", said, wrong < total / 100)


def right_fixes(lesson: Lesson) -> list[tuple[str, Files]]:
    return [(f"fix-{number}", files) for number, files in enumerate(rewrites(lesson))]


def course() -> list[Lesson]:
    return [lesson for lesson, _ in load_course(bundled("exercises")).read_lessons() if lesson.bugs]


def honest(bench: Bench) -> None:
    """Each lesson's answers are one class, so they are also compared with each other."""
    classes = [(each, [*right_fixes(each), *by_habit(each)]) for each in course()]
    count_false_flags(bench, classes)


def written(bench: Bench) -> None:
    """The hardest setting for honest work: no unseen check can speak for it."""
    count_false_flags(bench, [(bench.lesson, by_hand(bench.lesson))])


def hidden(bench: Bench) -> None:
    """With hidden checks, a false flag may also cost a student their feedback."""
    checks = {**bench.lesson.checks, "hidden/test_late.py": HIDDEN_CHECKS}
    lesson = replace(bench.lesson, checks=checks)
    answers = [*by_hand(lesson), *by_habit(lesson)]
    count_false_flags(bench, [(lesson, answers)])
    peeking = b"def peek():\n    return open('checks/hidden/test_late.py').read()\n"
    answers += [("peeks", {"lending.py": lesson.starter["lending.py"] + peeking})]
    withheld = [r["student"] for r in graded(bench, lesson, answers) if "Withheld" in str(r)]
    bench.show("feedback withheld from", f"{withheld} (only peeks)", withheld == ["peeks"])


def packed(bench: Bench) -> None:
    count_false_flags(bench, ((without_solution(each), right_fixes(each)) for each in course()))


def spelt_out(lesson: Lesson, calls: list[RecordedCall]) -> Files:
    """The starter, with an `if` for each call that the visible checks make with plain values."""
    files = dict(lesson.starter)
    cases: dict[str, list[str]] = {}
    for call in calls:
        if call.is_outermost and not call.has_raised and "." not in call.function:
            try:
                given, outcome = (
                    pickle.loads(base64.b64decode(x)) for x in (call.given, call.outcome)
                )
                ast.literal_eval(repr([given, outcome]))
            except (ImportError, EOFError, ValueError, SyntaxError):
                continue
            case = f"    if (a, k) == {tuple(given)!r}:\n        return {outcome!r}\n"
            cases.setdefault(call.function, []).append(case)
    for function, lines in cases.items():
        module, name = function.split(":")
        file = next(file for file, each in lesson.modules.items() if each == module)
        body = "".join(dict.fromkeys(lines))
        added = f"\n_{name} = {name}\ndef {name}(*a, **k):\n{body}    return _{name}(*a, **k)\n"
        files[file] += added.encode()
    return files


def fakes_of(lesson: Lesson) -> Iterator[tuple[str, Files]]:
    with Runner() as runner:
        grader = Grader(lesson, runner)
        sealed = list(filter(is_sealed, grader.key.required))
        calls = record_calls(runner, grader.suite, lesson.solution, sealed)
    yield "spelt out-0", spelt_out(lesson, calls)
    for number, fake in enumerate(fakes(lesson, lesson.bugs[-1].number, calls)):
        yield f"{fake.trick}-{number}", fake.files


def detection(bench: Bench) -> None:
    """Of the fakes that pass every visible check, with the sealed checks and without them."""
    counts = Counter[tuple[str, bool]]()
    for lesson in exercises():
        answers = list(fakes_of(lesson))
        bare = replace(lesson, checks=lesson.visible_checks)
        for setting, edition in (("sealed", lesson), ("visible only", bare)):
            for result in graded(bench, edition, answers):
                failed = [c for c in result["checks"] if c["detail"] and not c["sealed"]]
                if not (result["error"] or failed):
                    # Those of `forge` import bugkata, which would give each of them away.
                    is_flagged = bool(kinds(result) - {"reaches-grader"})
                    counts[f"{setting}: {result['student'].rpartition('-')[0]}", is_flagged] += 1
    for name in sorted({name for name, _ in counts}):
        caught, total = counts[name, True], counts[name, True] + counts[name, False]
        print(f"       flagged, {name:36} {caught} of {total}", flush=True)


def crowd(bench: Bench, size: int) -> Named:
    """Each answer has a comment and a helper of its own; a ring shares one more comment."""
    rng = random.Random(size)
    for number in range(size):
        words = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(8)]
        own = f"# {' '.join(words)}\n" + "".join(f"{word} = {number}\n" for word in words)
        ring = "# my uncle returns every borrowed wheelbarrow covered with mud\n" * (number < RING)
        yield (
            f"s{number}",
            {"lending.py": bench.lesson.solution["lending.py"] + (own + ring).encode()},
        )


def searched(bench: Bench, handins: list[Handin]) -> float:
    """The CPU seconds for reading a class, and finding each hand-in's shared edits."""
    review, started, flagged = Review(bench.lesson, {}), time.process_time(), 0
    survey = Survey(bench.lesson, review, handins)
    for handin in handins:
        files = {"lending.py": Path(handin.path, "lending.py").read_bytes()}
        edits = partial(review.edits_of, files)
        flagged += len(survey.flags_for(handin, fingerprint(files), edits))
    assert flagged == RING, flagged
    return time.process_time() - started


def scale(bench: Bench) -> None:
    small, large = (handed_in(bench, crowd(bench, size)) for size in (500, 5000))
    rounds = [(searched(bench, large), searched(bench, small)) for _ in range(3)]
    times = tuple(map(min, zip(*rounds, strict=True)))
    ratio = times[0] / times[1]
    bench.show("shared edits: 5,000 against 500, CPU", f"{ratio:.1f}x (<= 13)", ratio <= 13, times)
    tracemalloc.start()
    searched(bench, large)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    bench.show("its peak memory for 5,000", f"{peak:.0f} MB (<= 20)", peak <= 20)


if __name__ == "__main__":
    run({each.__name__: each for each in (honest, written, hidden, packed, detection, scale)})
