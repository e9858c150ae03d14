"""Whatever the code does, there is a verdict, and the next run is not affected."""

import re
from textwrap import dedent, indent

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, check, open_lesson, part, verdict, write
from tests.support.lessons import SOLUTION


def in_total(body):
    return SOLUTION.replace("    return sum(prices)", indent(dedent(body), "    "))


SWALLOWING = """\
while True:
    try:
        while True:
            try:
                while True: pass
            except BaseException: pass
    except BaseException: pass"""
ASKING_AGAIN = "while True:\n    try:\n        return int(input())\n    except: pass"
THROUGH_GETATTR = "class A:\n    def __getattr__(self, name): return self.other\nA().x"
THROUGH_REPR = "class A:\n    def __repr__(self): return repr(self)\nrepr(A())"
THROUGH_CACHE = "import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)"
RUNAWAYS = {
    "loop": ("while True: pass", "(?s)Timed out.*endless loop"),
    "slow": ("n = 0\nwhile n < 10**12: n += 1", "too slow"),
    "swallowing": (SWALLOWING, "Timed out"),
    "loop-in-c": ("import itertools\nsum(itertools.repeat(0))", "Timed out"),
    "printing": ("while True: print('x' * 99_999)", "Stopped for printing"),
    "recursion": ("return total(prices)", "RecursionError"),
    "getattr": (THROUGH_GETATTR, "RecursionError"),
    "repr": (THROUGH_REPR, "RecursionError"),
    "cache": (THROUGH_CACHE, "RecursionError"),
    "exit": ("import os\nos._exit(0)", r"os\._exit"),
    "abort": ("import os\nos.abort()", "Python crashed"),
    "input": ("input()", r"input\(\)"),
    "input-again": (ASKING_AGAIN, r"(?s)waits for input\(\).*stall.py:7 "),
    "squaring": ("x = 3\nwhile x > 0:\n    x *= x", r"(?s)Timed out.*stall.py:7 "),
    "breakpoint": ("breakpoint()", "press Step through"),
    "sleep": ("import time\ntime.sleep(600)", "still sleeping"),
    "bad-sleep": ("import time\ntime.sleep(float('nan'))", "ValueError"),
    "memory": ("kept = []\nwhile True: kept.append(' ' * 10**7)", "MemoryError|Timed out"),
}


@pytest.fixture(scope="module")
def stall(_shared_context, site):
    """One page for all, as for a learner who tries one thing after another."""
    errors = []
    with _shared_context.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        open_lesson(page, site)
        yield page
        page.evaluate("localStorage.clear()")
    assert not errors


@pytest.mark.parametrize(("body", "message"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_check_fails_alone(stall, body, message):
    assert "1 of 2 bugs fixed · 1 check fails" in check(stall, in_total(body))
    assert re.search(message, part(stall, "results").inner_text())
    assert check(stall, SOLUTION) == "Solved"


@pytest.mark.parametrize(
    ("code", "message"),
    [("while True: pass", "Timed out"), ("import os\nos._exit(0)", "os._exit()"), ("(", "Syntax")],
)
def test_a_runaway_at_load(stall, code, message):
    assert "your code did not load" in check(stall, code)
    assert message in part(stall, "results").inner_text()
    assert check(stall, SOLUTION) == "Solved"


def test_the_page_answers_during_a_loop_which_can_then_be_traced(stall):
    write(stall, in_total("n = 0\nwhile True:\n    n += 1"))
    button(stall, "Run checks").click()
    write(stall, SOLUTION)
    assert "1 of 2" in verdict(stall)
    expect(part(stall, "stale")).to_be_visible()
    button(stall, "Step through").click()
    stall.get_by_role("slider").press("End")
    expect(part(stall, "stepper")).to_contain_text("it is too long")


@pytest.mark.parametrize(
    "tampering",
    [
        "import builtins\nbuiltins.sum = builtins.min = max",
        "import builtins\nbuiltins.len = builtins.isinstance = builtins.next = None",
        "import sys\nsys.stdout.close()\nsys.setrecursionlimit(90)\nsys.maxsize = 0",
        "import math, string\nmath.pi = 3\ndel string.digits",
        "import decimal\ndecimal.getcontext().prec = 1",
        "import logging\nlogging.basicConfig()\nlogging.disable()",
        "import os, shutil\nos.environ['LEFT'] = '1'\nshutil.rmtree(os.getcwd() + '/checks')",
    ],
    ids=["builtins", "pytests-builtins", "sys", "modules", "decimal", "logging", "files"],
)
def test_what_a_run_changes_is_gone_in_the_next(stall, tampering):
    check(stall, f"{SOLUTION}\n{tampering}")
    probe = """
        import decimal, logging, math, os, string, sys
        assert math.pi > 3 and string.digits and sys.maxsize and "LEFT" not in os.environ
        assert decimal.Decimal(12) + 1 == 13 and sys.getrecursionlimit() > 90
        log = logging.getLogger("stall")
        log.addHandler(logging.StreamHandler())
        log.warning("heard")
        """
    assert check(stall, SOLUTION + dedent(probe)) == "Solved"
    assert part(stall, "results").locator("samp").all_inner_texts() == ["heard\n"]


def test_standard_output_is_a_whole_stream(stall):
    code = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint('é')\n"
    assert check(stall, f"{SOLUTION}{code}sys.stdout.buffer.write(b'raw')") == "Solved"
    assert part(stall, "results").locator("samp").inner_text() == "é\nraw"


def test_what_the_code_prints_and_raises_stays_text(stall):
    markup = "<img src=x onerror=alert(1)>"
    check(stall, in_total(f"tag = '{markup}'\nprint(tag)\nraise ValueError(tag)"))
    for shown in ("samp", ".message", ".variables"):
        expect(part(stall, "results").locator(shown).first).to_contain_text(markup)
    assert not part(stall, "results").locator("img").count()
