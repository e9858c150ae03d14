"""How grading scales, with confinement on and every result written. Linux only."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

import psutil
from bench import BUGKATA, LESSON, Bench, on_one_core, run
from feedback import answer, write_class
from playwright.sync_api import sync_playwright

_LAB = ("one", "two", "three")


def graded(bench: Bench, size: int, label: str, lesson: Path = LESSON) -> tuple[float, float]:
    """The seconds that it took, and the command's peak memory in MB."""
    out = bench.root / f"results-{label}"
    command = [BUGKATA, "grade", lesson, write_class(bench, size), "--out", out]
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as grading:
        process = psutil.Process(grading.pid)
        while grading.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    elapsed = time.perf_counter() - started
    results = json.loads((out / "results.json").read_bytes())
    assert len(results["results"]) == size
    assert all(results["confinement"].values()), results["confinement"]
    return elapsed, peak / 1e6


def each_against_pytest(bench: Bench, label: str, lesson: Path) -> tuple[float, float]:
    with on_one_core():
        before = [bench.cold_pytest() for _ in range(8)]
        each = graded(bench, 1000, label, lesson)[0] / 1000
        return each, statistics.median(before + [bench.cold_pytest() for _ in range(8)])


def per_core(bench: Bench) -> None:
    times = each_against_pytest(bench, "one-core", LESSON)
    bench.faster("grade --out, 1,000 submissions, on one core", times, 12)


def unshared(bench: Bench) -> None:
    """A conftest.py could do anything as it loads, so each submission collects the checks."""
    lesson = shutil.copytree(LESSON, bench.root / "unshared")
    (lesson / "checks/conftest.py").touch()
    times = each_against_pytest(bench, "unshared", lesson)
    bench.faster("the same, collecting for each submission", times, 8)


def scale(bench: Bench) -> None:
    (small, small_peak), (large, large_peak) = (graded(bench, n, str(n)) for n in (1000, 10_000))
    ratio = large / small
    bench.show(
        "10,000 submissions against 1,000", f"{ratio:.1f}x (<= 11)", ratio <= 11, (large, small)
    )
    memory = f"{large_peak:.0f}, {small_peak:.0f} MB (<= 1.5x)"
    bench.show("the command's peak memory for each", memory, large_peak <= 1.5 * small_peak)


def write_lab(bench: Bench, size: int) -> tuple[Path, Path]:
    """A track of three lessons, and a class with a folder for each student and lesson."""
    track, handed_in = bench.root / "lab", bench.root / f"lab-{size}"
    for index, name in enumerate(_LAB):
        shutil.copytree(LESSON, track / name, dirs_exist_ok=True)
        settings = (LESSON / "lesson.toml").read_text(encoding="utf-8")
        (track / name / "lesson.toml").write_text(settings.replace('"lending"', f'"{name}"'))
        for number in range(size):
            folder = handed_in / f"student{number}" / name
            folder.mkdir(parents=True)
            (folder / "lending.py").write_bytes(answer(bench, number + index))
    return track, handed_in


def lab(bench: Bench) -> None:
    track, handed_in = write_lab(bench, 300)
    for name in _LAB:
        for folder in handed_in.iterdir():
            shutil.copytree(folder / name, bench.root / f"only-{name}" / folder.name)
    rounds = []
    for turn in range(3):
        out = bench.root / f"turn-{turn}"
        whole = bench.bugkata("grade", track, handed_in, "--out", out / "whole")
        apart = (
            bench.bugkata("grade", track / name, bench.root / f"only-{name}", "--out", out / name)
            for name in _LAB
        )
        rounds.append((whole, sum(apart)))
    together, separately = map(statistics.median, zip(*rounds, strict=True))
    bench.at_most("a lab of three, against its lessons apart", (together, separately), 1)


def report(bench: Bench) -> None:
    track, handed_in = write_lab(bench, 2000)
    bench.bugkata("grade", track, handed_in, "--out", bench.root / "large")
    path = bench.root / "large/report.html"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, action in (
            ("opening", lambda: page.goto(path.as_uri())),
            ("sorting", page.get_by_role("button", name="Mark").click),
        ):
            started = time.perf_counter()
            action()
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            seconds = time.perf_counter() - started
            result = f"{seconds:.1f} s (<= 3), {path.stat().st_size / 1e6:.0f} MB"
            bench.show(f"{name} that lab's report for 2,000", result, seconds <= 3)


if __name__ == "__main__":
    run({each.__name__: each for each in (per_core, unshared, scale, lab, report)})
