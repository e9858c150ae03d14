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

from grader.core.game.events import new_event, serialise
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


def watch(bench: Bench) -> None:
    path = bench.folder / "lending.py"
    versions = itertools.cycle([({1}, "2 of 3"), ({1, 2, 3}, "0 of 3")])
    environment = {**os.environ, "TERM": "xterm-256color"}
    child = pexpect.spawn(BUGKATA, ["watch"], dimensions=(40, 100), env=environment)
    child.delayafterread = None
    child.expect("0 of 3")

    def save() -> float:
        bugs, verdict = next(versions)
        source = bench.lesson.variants.with_bugs(bugs)["lending.py"]
        time.sleep(random.uniform(0.05, 0.1))
        started = time.perf_counter()
        path.write_bytes(source)
        child.expect(verdict)
        return time.perf_counter() - started

    # Two saves a round, so that pytest always meets the starter's failures.
    times = bench.against_pytest(lambda: statistics.mean([save(), save()]))
    child.send("q")
    child.expect(pexpect.EOF)
    bench.faster("save to verdict on screen", times, 5)


def check(bench: Bench) -> None:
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
    run({each.__name__: each for each in (watch, check, grade, memory, overview)})
