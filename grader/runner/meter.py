"""Measures a slow check from outside its process."""

import contextlib
import glob
import sys
import time

import psutil

# A longer gap between two looks means that we were suspended, not that the check slept.
_LONGEST_GAP = 0.25
# Where queueing cannot be measured, a check is taken to get at least this share of a CPU: a third.
_MOST_CROWDING = 3


class Meter:
    def __init__(self, pid: int, cpu_at_start: float) -> None:
        self.cpu_seconds = 0.0
        self.waiting_seconds = 0.0
        self.own_seconds = 0.0
        """Time on the wall, less the queueing for a CPU. It needs no CPU times to be right."""
        self.memory_bytes = 0
        self._queued = _queued_seconds([pid])
        self._pid = pid
        self._cpu_at_start = cpu_at_start
        self._others_at_start: float | None = None
        self._family: list[psutil.Process] = []
        self._looks = 0
        self._last_look = time.monotonic()

    def look(self) -> None:
        now = time.monotonic()
        elapsed, self._last_look = min(now - self._last_look, _LONGEST_GAP), now
        self._count_own_time(elapsed)
        try:
            process = psutil.Process(self._pid)
            times = process.cpu_times()
            self.memory_bytes = process.memory_info().rss
            # Listing children reads the whole process table, so it is done sparingly.
            self._looks += 1
            if self._looks % 10 == 0:
                self._family = process.children(recursive=True)
        except psutil.Error:
            self.waiting_seconds += elapsed
            return

        self._cpu_at_start = min(times.user + times.system, self._cpu_at_start)
        others = times.children_user + times.children_system
        wants_cpu = _wants_cpu(process)
        for relative in self._family:
            with contextlib.suppress(psutil.Error):
                others += sum(relative.cpu_times()[:2])
                self.memory_bytes = max(self.memory_bytes, relative.memory_info().rss)
                wants_cpu = wants_cpu or _wants_cpu(relative)
        if self._others_at_start is None:
            self._others_at_start = others
        used = times.user + times.system - self._cpu_at_start + others - self._others_at_start
        if not wants_cpu and (sys.platform == "linux" or used <= self.cpu_seconds):
            self.waiting_seconds += elapsed
        self.cpu_seconds = used

    def _count_own_time(self, elapsed: float) -> None:
        queued = _queued_seconds([self._pid, *(relative.pid for relative in self._family)])
        if queued is None or self._queued is None:
            self.own_seconds += elapsed / _MOST_CROWDING
        else:
            self.own_seconds += max(0.0, elapsed - max(0.0, queued - self._queued))
        self._queued = queued


def _queued_seconds(pids: list[int]) -> float | None:
    """How long the threads of these processes have waited for a CPU, where the system says."""
    nanoseconds = []
    for pid in pids:
        for path in glob.glob(f"/proc/{pid}/task/*/schedstat"):
            with contextlib.suppress(OSError, ValueError, IndexError), open(path) as file:
                nanoseconds.append(int(file.read().split()[1]))
    return sum(nanoseconds) / 1e9 if nanoseconds else None


def _wants_cpu(process: psutil.Process) -> bool:
    """Whether it runs or is queueing to. Other systems call even a sleeping process running."""
    if sys.platform != "linux":
        return False
    try:
        threads = [psutil.Process(thread.id) for thread in process.threads()]
        return any(thread.status() == psutil.STATUS_RUNNING for thread in threads)
    except psutil.Error:
        return False
