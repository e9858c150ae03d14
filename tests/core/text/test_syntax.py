import gc
import time
from concurrent.futures import ThreadPoolExecutor

from grader.core.text.syntax import parse

SOURCE = "x = [[[(1, 2)]]]\n" * 60


def test_threads_may_parse_at_once():
    pauses = iter(range(12))

    def give_way(*_details):
        # A collection in the middle of a parse is where another thread gets its turn.
        if next(pauses, None) is not None:
            time.sleep(0.002)

    def parse_at(depth):
        return parse_at(depth - 1) if depth else len(parse(SOURCE).body)

    gc.callbacks.append(give_way)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(parse_at, range(40))) == [60] * 40
    finally:
        gc.callbacks.remove(give_way)
