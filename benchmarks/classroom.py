"""How grading scales, with confinement on and every result written. Linux only."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

import psutil
from bench import BUGKATA, LESSON, Bench, on_one_core, run
from feedback import write_class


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


if __name__ == "__main__":
    run({each.__name__: each for each in (per_core, unshared, scale)})
