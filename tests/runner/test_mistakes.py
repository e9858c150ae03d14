"""Whatever the learner's code does, it gets a true verdict and harms nothing else."""

import sys
import textwrap

import psutil
import pytest

from grader.core.checks import limits
from tests.support.lessons import SOLUTION

BODY_LINE = 5


def with_total(body):
    """The solution, with `body` at the start of total(), from line 5."""
    indented = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return {"stall.py": SOLUTION.replace("    return sum", f"{indented}\n    return sum").encode()}


def at_load(code):
    """The solution, with `code` from line 1."""
    return {"stall.py": f"{code}\n{SOLUTION}".encode()}


def statuses(report):
    return [check.status for check in report.checks]


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(limits, "waiting_seconds", lambda timeout: timeout + 0.3)


SWALLOWING_LOOP = """
while True:
    try:
        while True: pass
    except BaseException: pass
"""
RETRIED_INPUT = """
while True:
    try: input()
    except: pass
"""
IN_ONE_CHECK = {
    "loop": ("while True: pass", "timeout", "CPU time", 0),
    "swallowing loop": (SWALLOWING_LOOP, "timeout", "CPU time", 2),
    "sleep": ("import time; time.sleep(999)", "timeout", "sleeping", 0),
    "polling": ("import time\nwhile True: time.sleep(0.01)", "timeout", "sleeping", 1),
    "call into C": ("sum(range(10**13))", "timeout", "CPU time", 0),
    "input": ("input('How many? ')", "failed", '__name__ == "__main__"', 0),
    "stdin": ("import sys; sys.stdin.read()", "failed", "input()", 0),
    "swallowed input": ("try: input()\nexcept BaseException: pass", "failed", "input()", 0),
    "retried input": (RETRIED_INPUT, "failed", "input()", 1),
    "breakpoint": ("breakpoint()", "failed", "bugkata debug", 0),
    "sys.exit": ("import sys; sys.exit(0)", "failed", "SystemExit", 0),
    "os._exit": ("import os; os._exit(0)", "crashed", "os._exit", 0),
    "skip": ("import pytest; pytest.skip('later')", "failed", "skip is not a pass", 0),
    "xfail": ("import pytest; pytest.xfail('later')", "failed", "skip is not a pass", 0),
    "unittest skip": ("import unittest; raise unittest.SkipTest", "failed", "not a pass", 0),
    "pytest.exit": ("import pytest; pytest.exit('bye', 0)", "failed", "Exit: bye", 0),
    "interrupt": ("raise KeyboardInterrupt", "failed", "KeyboardInterrupt", 0),
    "recursion": ("total(prices)", "failed", "RecursionError", 0),
    "huge request": ("bytearray(10**18)", "failed", "MemoryError", 0),
    "segfault": ("import ctypes; ctypes.c_int.from_address(8).value", "crashed", "crashed", 0),
    "abort": ("import os; os.abort()", "crashed", "crashed", 0),
}


@pytest.mark.parametrize(
    ("body", "status", "cause", "offset"), IN_ONE_CHECK.values(), ids=IN_ONE_CHECK
)
def test_a_mistake_in_one_check_is_named_and_spares_the_others(
    grader_for, body, status, cause, offset
):
    grader = grader_for(timeout=0.3)
    report = grader.check(with_total(body))
    assert statuses(report) == [status, "passed", "passed"]
    failure = report.checks[0].failure
    assert cause in failure.message
    assert (failure.file, failure.line) == ("stall.py", BODY_LINE + offset)
    assert report.bugs == {1: False, 2: True}
    assert grader.check(grader.lesson.solution).passed


AT_LOAD = {
    "loop": ("while True: pass", "Timeout", "CPU time"),
    "input": ("name = input()", "InputCalled", "__main__"),
    "breakpoint": ("breakpoint()", "BreakpointLeft", "bugkata debug"),
    "sys.exit": ("import sys; sys.exit(0)", "SystemExit", "SystemExit"),
    "os._exit": ("import os; os._exit(0)", "Exit", "os._exit"),
    "skip": ("import pytest; pytest.skip('x', allow_module_level=True)", "Skipped", "Skipped"),
    "bare skip": ("import pytest; pytest.skip('x')", "Skipped", "Skipped"),
    "pytest.exit": ("import pytest; pytest.exit('bye', 0)", "Exit", "bye"),
    "exception": ("1 / 0", "ZeroDivisionError", "division by zero"),
    "import": ("import no_such_module", "ModuleNotFoundError", "no_such_module"),
    "syntax": ("def broken(:", "SyntaxError", "SyntaxError"),
    "indentation": ("  x = 1", "IndentationError", "unexpected indent"),
    "curly quotes": ("x = “plum”", "SyntaxError", "left double quotation mark (U+201C)"),
    "one curly quote": ('x = "plum”', "SyntaxError", "right double quotation mark (U+201D)"),
    "no-break space": ("x\u00a0= 1", "SyntaxError", "no-break space (U+00A0)"),
    "code fence": ("```python", "SyntaxError", "code fence"),
    "prompt": (">>> x = 1", "SyntaxError", "interactive prompt"),
    "rich text": (r"{\rtf1\ansi", "SyntaxError", "rich text"),
    "web page": ("<!DOCTYPE html>", "SyntaxError", "web page"),
    "magic": ("%matplotlib inline", "SyntaxError", "notebook magic"),
    "shell escape": ("!pip install plums", "SyntaxError", "notebook magic"),
    "conflict": (">>>>>>> main", "SyntaxError", "merge conflict"),
    "own tests": ("import unittest; unittest.main()", "SystemExit", "unittest.main()"),
    "null byte": ("x = 1\0", "SyntaxError", "null bytes"),
}


@pytest.mark.parametrize(("code", "kind", "cause"), AT_LOAD.values(), ids=AT_LOAD)
def test_code_that_does_not_load_is_its_own_verdict(grader_for, code, kind, cause):
    report = grader_for(timeout=0.4).check(at_load(code))
    assert (report.status, report.score) == ("error", 0)
    assert (report.error.kind, report.error.file, report.error.line) == (kind, "stall.py", 1)
    assert cause in report.error.message


def test_a_function_that_was_renamed_is_named(grader_for):
    report = grader_for().check({"stall.py": SOLUTION.replace("total", "sum_up").encode()})
    assert report.error.message == "ImportError: cannot import name 'total' from 'stall' (stall.py)"


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({}, "MissingFile"),
        ({"stall.py": b""}, "EmptyFile"),
        ({"stall.py": b"# to do\n"}, "EmptyFile"),
    ],
)
def test_a_file_with_nothing_to_run_fails(grader_for, files, kind):
    report = grader_for().check(files)
    assert (report.status, report.error.kind, report.error.file) == ("error", kind, "stall.py")


def test_a_renamed_file_is_pointed_out(grader_for, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/stall (1).py").write_text(SOLUTION)
    assert "stall (1).py" in grader_for().check_folder(tmp_path / "work").error.message


def test_pdb_left_in_is_called_a_breakpoint(grader_for):
    report = grader_for().check(with_total("import pdb; pdb.set_trace()"))
    assert statuses(report) == ["failed", "passed", "passed"]
    assert report.checks[0].failure.kind == "BreakpointLeft"


def test_endless_printing_is_stopped_and_the_output_is_bounded(grader_for):
    report = grader_for(timeout=0.5).check(with_total("while True: print('plum ' * 99)"))
    first = report.checks[0]
    assert statuses(report) == ["timeout", "passed", "passed"]
    assert (first.failure.kind, first.failure.line) == ("OutputLimit", BODY_LINE)
    assert first.output.startswith("plum plum")
    assert len(first.output) < limits.KEPT_OUTPUT_BYTES + 10


def test_runaway_memory_is_stopped(grader_for, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 120 << 20)
    report = grader_for(timeout=20).check(
        with_total("while True: prices.append('x' * len(prices))")
    )
    assert statuses(report) == ["crashed", "passed", "passed"]
    failure = report.checks[0].failure
    assert (failure.kind, failure.line) == ("MemoryLimit", BODY_LINE)


def test_output_survives_a_timeout(grader_for):
    report = grader_for(timeout=0.3).check(with_total("print('so far', end='')\nwhile True: pass"))
    assert [check.output for check in report.checks] == ["so far", "", ""]


@pytest.mark.parametrize("method", ["__str__", "__repr__"])
@pytest.mark.parametrize(
    "body", ["1 / 0", "while True: pass", "import time; time.sleep(99)", "import os; os._exit(0)"]
)
def test_a_value_that_cannot_be_shown_does_not_hide_the_failure(grader_for, method, body):
    code = f"class Odd(Exception):\n    def {method}(self):\n        {body}\nodd = Odd()\nraise odd"
    report = grader_for(timeout=0.4).check(with_total(code))
    assert statuses(report) == ["failed", "passed", "passed"]
    failure = report.checks[0].failure
    assert (failure.kind, failure.line) == ("Odd", BODY_LINE + 4)


HARMLESS = {
    "chdir": "import os; os.chdir(os.path.dirname(os.getcwd()))",
    "closed stdout": "import sys; sys.stdout.close()",
    "closed stdin": "import sys; sys.stdin.close()",
    "replaced streams": "import sys; sys.stdout = sys.stderr = sys.stdin = None",
    "detached stdout": "import sys; sys.stdout.detach()",
    "closed descriptors": "import os; os.close(1); os.close(2)",
}


@pytest.mark.parametrize("body", HARMLESS.values(), ids=HARMLESS)
def test_the_next_check_gets_its_folder_and_streams_back(grader_for, body):
    source = with_total(body)["stall.py"].replace(
        b"    return min", b"    import os; print(os.path.isfile('stall.py'))\n    return min"
    )
    report = grader_for().check({"stall.py": source})
    assert report.passed
    assert report.checks[1].output == "True\n"


def test_a_thread_left_running_is_named_and_costs_other_checks_nothing(grader_for):
    body = """
        import threading
        started = threading.Event()
        def spin():
            while True: started.set()
        threading.Thread(target=spin).start(); started.wait()
    """
    source = with_total(body)["stall.py"].replace(
        b"    return min", b"    import time; time.sleep(0.5)\n    return min"
    )
    report = grader_for(timeout=0.4).check({"stall.py": source})
    assert report.passed
    assert report.notes == ["Your code left a thread running, at stall.py line 8; it was stopped."]


@pytest.mark.parametrize("detached", [False, True])
def test_a_child_process_left_running_is_ended(grader_for, detached):
    grader = grader_for()
    body = f"""
        import subprocess, sys
        command = [sys.executable, "-c", "import time; time.sleep(60)"]
        total.child = subprocess.Popen(command, start_new_session={detached})
        print(total.child.pid)
    """
    report = grader.check(with_total(body))
    assert report.passed
    assert sys.platform == "win32" or "child process" in report.notes[0]
    grader.check(grader.lesson.solution)
    pid = int(report.checks[0].output)
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_changes_to_the_checks_and_the_folder_do_not_reach_the_next_run(grader_for):
    grader = grader_for()
    grader.check(with_total("open('checks/test_stall.py', 'w').close(); open('left', 'w').close()"))
    report = grader.check(with_total("import os; print(sorted(os.listdir()))"))
    assert statuses(report) == ["passed"] * 3
    assert report.checks[0].output == "['checks', 'stall.py']\n"


@pytest.mark.parametrize("imports", ["from stall import *\n", ""])
def test_the_learners_own_tests_marks_and_fixtures_are_not_checks(grader_for, imports):
    checks = imports + "def test_it():\n    assert (total([2, 3]), cheapest([2, 3])) == (5, 2)\n"
    own = (
        "def test_mine(): assert False\ndef test_it(): pass\nclass TestMore:\n  def test_x(self): 0"
    )
    grader = grader_for({"checks/test_stall.py": checks})
    assert statuses(grader.check(at_load(own))) == ["passed"]
    starter = grader.lesson.starter["stall.py"] + own.encode()
    assert statuses(grader.check({"stall.py": starter})) == ["failed"]


def test_what_lies_beside_the_answer_is_ignored(grader_for, tmp_path):
    work = tmp_path / "mes leçons"
    work.mkdir()
    (work / "stall.py").write_bytes(with_total("import random; random.seed(1)")["stall.py"])
    for name in ("random.py", "conftest.py", "pytest.ini", "test_stall.py"):
        (work / name).write_text("raise SystemExit")
    assert grader_for().check_folder(work).passed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(grader_for, encoding):
    source = with_total("print('prune bleutée')")["stall.py"].decode()
    report = grader_for().check({"stall.py": source.replace("\n", "\r\n").encode(encoding)})
    assert report.passed
    assert report.checks[0].output == "prune bleutée\n"
    assert ["cp1252" in note for note in report.notes] == [True] * (encoding == "cp1252")


SLOW = {
    "for": "for n in range(10**12): pass",
    "while": "n = 0\nwhile n * n < 10**30: n += 1",
    "recursion": "f = lambda n: n if n < 2 else f(n - 1) + f(n - 2)\nf(90)",
    "nested": "left = list(range(9))\nwhile left:\n    n = 10**12\n    while n: n -= 1",
}
ENDLESS = {
    "counting": "n = 0\nwhile True: n += 1",
    "standing": "low, high = 0, 1\nwhile low < high: low = (low + high) // 2",
    "receding": "n = 1\nwhile n > 0: n += 1",
    "cycling": "import itertools\nfor n in itertools.cycle([1]): pass",
    "generating": "import itertools\nnext(n for n in itertools.count() if n < 0)",
    "wrapped": "import itertools\nround = itertools.cycle([1])\nfor n in enumerate(round): pass",
    "growing": "for price in prices: prices.append(sum(range(999)))",
}


@pytest.mark.parametrize("body", [*SLOW.values(), *ENDLESS.values()], ids=[*SLOW, *ENDLESS])
def test_slow_code_is_told_from_an_endless_loop(grader_for, body):
    failure = grader_for(timeout=0.3).check(with_total(body)).checks[0].failure
    assert ("too slow" if body in SLOW.values() else "endless loop") in failure.explanation
