"""Measures a slow check from outside its process."""

import contextlib
import sys
import time

import psutil

# A longer gap between two looks means that we were suspended, not that the check slept.
_LONGEST_GAP = 0.25


class Meter:
    def __init__(self, pid: int, cpu_at_start: float) -> None:
        self.cpu_seconds = 0.0
        self.waiting_seconds = 0.0
        self.memory_bytes = 0
        self._pid = pid
        self._cpu_at_start = cpu_at_start
        self._others_at_start: float | None = None
        self._family: list[psutil.Process] = []
        self._looks = 0
        self._last_look = time.monotonic()

    @property
    def own_seconds(self) -> float:
        """The time that it has spent running or waiting, but not queueing for a CPU."""
        return self.cpu_seconds + self.waiting_seconds

    def look(self) -> None:
        now = time.monotonic()
        elapsed, self._last_look = min(now - self._last_look, _LONGEST_GAP), now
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


def _wants_cpu(process: psutil.Process) -> bool:
    """Whether it runs or is queueing to. Other systems call even a sleeping process running."""
    if sys.platform != "linux":
        return False
    try:
        threads = [psutil.Process(thread.id) for thread in process.threads()]
        return any(thread.status() == psutil.STATUS_RUNNING for thread in threads)
    except psutil.Error:
        return False
