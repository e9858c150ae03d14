"""Spreads work over several runners."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from grader.runner.runner import Runner

Item = TypeVar("Item")
Result = TypeVar("Result")

# One slow item holds up the others only once this many wait behind it.
_LOOKAHEAD = 256


def available_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Runner, Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    secrets: Sequence[str] = (),
) -> Generator[Result]:
    """Do `work` on each item, and yield the results in order.

    Threads suffice, since the work is done in the runners' processes.
    """
    runners: dict[int, Runner] = {}
    stopping = threading.Event()

    def on_own_runner(item: Item) -> Result:
        thread = threading.get_ident()
        if thread not in runners:
            runners[thread] = Runner(stopping=stopping, secrets=secrets)
        return work(runners[thread], item)

    threads = ThreadPoolExecutor(jobs or available_cores())
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(threads.submit(on_own_runner, item))
            if len(waiting) >= _LOOKAHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        stopping.set()
        threads.shutdown(cancel_futures=True)
        for runner in runners.values():
            runner.close()
