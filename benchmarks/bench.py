"""A scratch workspace, and the yardstick: a cold `python -m pytest -q` on the same lesson."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.core.lessons.reader import load_lesson

LESSON = Path(__file__).resolve().parent / "lesson"
BUGKATA = str(Path(sys.executable).with_name("bugkata"))


class Bench:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.lesson = load_lesson(LESSON)
        os.environ["BUGKATA_WORKSPACE"] = str(root / "workspace")
        os.environ["BUGKATA_CACHE"] = str(root / "cache")
        os.environ["BUGKATA_LANG"] = "en"
        # The plugins of a development environment would slow the yardstick, and flatter us.
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        self.folder = root / "workspace" / self.lesson.id
        self.missed: list[str] = []
        self.bugkata("check", LESSON, status=1)
        self.cold_pytest()

    def bugkata(self, *arguments: object, status: int = 0) -> float:
        return timed([BUGKATA, *map(str, arguments)], self.root, status)

    def cold_pytest(self) -> float:
        return timed([sys.executable, "-m", "pytest", "-q"], self.folder, status=1)

    def against_pytest(self, measure: Callable[[], float], rounds: int = 15) -> tuple[float, float]:
        """The medians of `measure` and of the yardstick, taken in turns."""
        pairs = [(measure(), self.cold_pytest()) for _ in range(rounds)]
        ours, theirs = zip(*pairs, strict=True)
        return statistics.median(ours), statistics.median(theirs)

    def at_most(self, name: str, times: tuple[float, float], target: float) -> None:
        ratio = times[0] / times[1]
        self.show(name, f"{ratio:.2f}x the time (<= {target})", ratio <= target, times)

    def faster(self, name: str, times: tuple[float, float], target: float) -> None:
        ratio = times[1] / times[0]
        self.show(name, f"{ratio:.1f}x faster (>= {target})", ratio >= target, times)

    def show(self, name: str, result: str, met: bool, times: tuple[float, ...] = ()) -> None:
        detail = " against ".join(f"{each * 1000:.1f} ms" for each in times)
        print(f"{'ok    ' if met else 'MISSED'} {name:46} {result:30} {detail}", flush=True)
        if not met:
            self.missed.append(name)


def timed(command: list[str], folder: Path, status: int = 0) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    elapsed = time.perf_counter() - started
    if done.returncode != status:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stderr.decode()}")
    return elapsed


@contextlib.contextmanager
def on_one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run(measurements: dict[str, Callable[[Bench], None]]) -> None:
    """Run those named on the command line, or all. Exits with 1 if a target is missed."""
    if unknown := set(sys.argv[1:]) - set(measurements):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(measurements)}")
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(root))
        for name in sys.argv[1:] or measurements:
            measurements[name](bench)
    sys.exit(bool(bench.missed))
