"""How quickly a learner or an instructor gets an answer. Linux only."""

import itertools
import json
import os
import random
import shutil
import statistics
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pexpect
import psutil
from bench import BUGKATA, LESSON, Bench, on_one_core, run

from grader.core.checks.own_tests import FIRST_TEST
from grader.core.files import write_files
from grader.core.game.events import new_event, serialise
from grader.core.lessons.reader import load_lesson
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

MIXES = [set(mix) for size in range(4) for mix in itertools.combinations((1, 2, 3), size)]


def answer(bench: Bench, number: int) -> bytes:
    """One of the eight mixes of bugs, in a file unlike any other."""
    source = bench.lesson.variants.with_bugs(MIXES[number % len(MIXES)])["lending.py"]
    return source + b"\nSTUDENT = %d\n" % number


def write_class(bench: Bench, size: int) -> Path:
    folder = bench.root / f"class-{size}"
    folder.mkdir(exist_ok=True)
    for number in range(size):
        (folder / f"student{number}.py").write_bytes(answer(bench, number))
    return folder


SEALED_CHECKS = """\
from lending import Ledger, fine


def test_every_loan_is_kept(rng):
    for _ in range(5):
        ledger, tools = Ledger(), rng.sample(["axe", "drill", "file", "rake", "saw"], 3)
        for tool in tools:
            ledger.lend("ali", tool)
        assert ledger.tools_of("ali") == tools


def test_capitals_do_not_matter_to_the_order(rng):
    for _ in range(5):
        ledger, people = Ledger(), [f"{letter}{rng.randrange(999)}" for letter in "aZ"]
        for person in people:
            ledger.lend(person, "saw")
        assert ledger.borrowers() == people


def test_every_late_day_is_paid_for(rng):
    for late in rng.sample(range(1, 999), 5):
        assert fine(7 + late) == late / 2
"""
OWN_TESTS = [
    """
def test_fine():
    assert fine(8) == 0.5
""",
    """
def test_loans():
    ledger = Ledger()
    ledger.lend("a", "x")
    ledger.lend("a", "y")
    assert ledger.tools_of("a") == ["x", "y"]
""",
    """
def test_order():
    ledger = Ledger()
    ledger.lend("B", "x")
    ledger.lend("a", "y")
    assert ledger.borrowers() == ["a", "B"]
""",
]


def time_saves(
    bench: Bench, name: str, lesson: Path, file: str, versions: list[tuple[bytes, str]]
) -> None:
    """Save each of the two `versions` of `file` in turn, and wait for its verdict."""
    path = bench.folder.with_name(load_lesson(lesson).id) / file
    environment = {**os.environ, "TERM": "xterm-256color"}
    child = pexpect.spawn(BUGKATA, ["watch", str(lesson)], dimensions=(40, 100), env=environment)
    child.delayafterread = None
    child.expect("0 of 3")
    numbered = enumerate(itertools.cycle(versions))

    def save() -> float:
        number, (source, verdict) = next(numbered)
        time.sleep(random.uniform(0.05, 0.1))
        started = time.perf_counter()
        # No two saves are alike, so nothing is answered from memory.
        path.write_bytes(source + b"\nSAVE = %d\n" % number)
        child.expect(verdict)
        return time.perf_counter() - started

    # Two saves a round, so that pytest always meets the starter's failures.
    times = bench.against_pytest(lambda: statistics.mean([save(), save()]))
    child.send("q")
    child.expect(pexpect.EOF)
    bench.faster(name, times, 5)


def code_versions(bench: Bench) -> list[tuple[bytes, str]]:
    mixes = (({1}, "2 of 3"), ({1, 2, 3}, "0 of 3"))
    return [(bench.lesson.variants.with_bugs(bugs)["lending.py"], said) for bugs, said in mixes]


def with_sealed_checks(bench: Bench, kind: str) -> Path:
    folder = shutil.copytree(LESSON, bench.root / kind)
    files = {
        "lesson.toml": f'title = "Lending"\nkind = "{kind}"\n',
        "checks/sealed/test_promises.py": SEALED_CHECKS,
    }
    write_files(folder, {name: text.encode() for name, text in files.items()})
    return folder


def watch(bench: Bench) -> None:
    time_saves(bench, "save to verdict on screen", LESSON, "lending.py", code_versions(bench))


def sealed(bench: Bench) -> None:
    lesson = with_sealed_checks(bench, "exercise")
    time_saves(
        bench, "the same, with three sealed checks", lesson, "lending.py", code_versions(bench)
    )


def case(bench: Bench) -> None:
    lesson = with_sealed_checks(bench, "case")
    tests = [
        ("\n".join(["from lending import *", *OWN_TESTS[:count]]).encode(), f"{count} reproduced")
        for count in (3, 2)
    ]
    time_saves(bench, "as a case, saving its tests", lesson, FIRST_TEST, tests)
    time_saves(bench, "as a case, saving its code", lesson, "lending.py", code_versions(bench))


def check(bench: Bench) -> None:
    bench.bugkata("start", LESSON)
    times = bench.against_pytest(lambda: bench.bugkata("check", status=1), 25)
    bench.at_most("one cold check", times, 1.1)


def grade(bench: Bench) -> None:
    folder = write_class(bench, 1000)
    with on_one_core():
        before = [bench.cold_pytest() for _ in range(8)]
        each = bench.bugkata("grade", LESSON, folder, "--jobs", 1, "--json") / 1000
        yardstick = statistics.median(before + [bench.cold_pytest() for _ in range(8)])
    bench.faster("grade, 1,000 submissions, all on one core", (each, yardstick), 12)


def memory(bench: Bench) -> None:
    with Runner() as runner:
        grader = Grader(bench.lesson, runner)
        sizes = []
        for number in range(1000):
            grader.check({"lending.py": answer(bench, number)})
            if number in (9, 999):
                sizes.append(max(p.memory_info().rss for p in psutil.Process().children()) / 1e6)
    result = f"{sizes[0]:.1f}, {sizes[1]:.1f} MB (< 60)"
    bench.show("worker after 10 and 1,000 submissions", result, sizes[1] < 60)


def large_course(bench: Bench, lessons: int) -> Path:
    course = bench.root / f"course-{lessons}"
    if not course.exists():
        for number in range(lessons):
            folder = shutil.copytree(LESSON, course / f"track-{number // 25}/{number}-l{number}")
            (folder / "lesson.toml").write_text(f'title = "Lesson {number}"\n')
            with (folder / "checks/test_lending.py").open("a") as checks:
                checks.write(f"\nLESSON = {number}\n")
        (course / "course.toml").write_text('format = 1\ntitle = "Large"\n')
    return course


def overview(bench: Bench) -> None:
    usual, large = os.environ["BUGKATA_WORKSPACE"], bench.root / "large"
    os.environ["BUGKATA_WORKSPACE"] = str(large)
    bench.bugkata("init", "--course", large_course(bench, 500))
    with (large / ".bugkata/progress.jsonl").open("w") as log:
        for number in range(50_000):
            facts = {"type": "checked", "fixed": 1, "bugs": 3, "passed": False}
            if number % 100 == 99:
                facts = {"type": "solved", "xp": 90, "hints": 1, "bugs": 3, "track_size": 25}
            moment = datetime.now(UTC) - timedelta(minutes=10 * (50_000 - number))
            event = new_event(f"{number:024}", moment, {**facts, "lesson": f"l{number // 100}"})
            log.write(serialise(event) + "\n")
    first = bench.bugkata("status")
    assert json.loads(pexpect.run(f"{BUGKATA} status --json"))["xp"] == 45_000
    for command, target in (("--help", 0.6), ("list", 1), ("status", 1)):
        times = bench.against_pytest(lambda command=command: bench.bugkata(command))
        bench.at_most(f"{command}, 500 lessons and 50,000 events", times, target)
    print(f"       the first status on that log, before any summary is cached: {first:.2f} s")
    os.environ["BUGKATA_WORKSPACE"] = usual


if __name__ == "__main__":
    run({each.__name__: each for each in (watch, sealed, case, check, grade, memory, overview)})
