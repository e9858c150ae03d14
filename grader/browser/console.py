"""Runs an example, the lesson's program or a Python prompt on the learner's code.

A worker cannot wait for a key without headers that a static host does not send. So when the code
asks for a line that has not been typed yet it is stopped, and run again once the line is there.
"""

import code
import contextlib
import getpass
import importlib
import io
import os
import random
import runpy
import shlex
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

from grader.browser.bundled_lesson import BundledLesson
from grader.browser.page_host import PageHost
from grader.browser.runs import Attempt
from grader.browser.stage import FOLDER, staged
from grader.core.checks.import_path import extend_import_path
from grader.core.checks.job import LOADING
from grader.core.checks.keyboard import AbsentKeyboard, CheckStopped
from grader.core.checks.learner_modules import LearnerModules
from grader.core.checks.report import Failure, Json, Run
from grader.core.errors import BugkataError
from grader.core.files import Files
from grader.core.text.charsets import encode_source
from grader.core.text.language import tr

_EXAMPLE = "example.py"
_WAITING = "Waiting"
_CONSOLE_SECONDS = 10
_SCREEN_BYTES = 60_000


def example(attempt: Attempt, bundle: Json, texts: dict[str, str], source: str) -> str:
    """What the code prints, ending with its exception if it raises one."""
    lesson = BundledLesson.of(bundle)

    def start(host: PageHost, modules: LearnerModules) -> None:
        keyboard = AbsentKeyboard(host.refuse)
        sys.stdin, sys.breakpointhook = keyboard, keyboard.breakpoint
        exec(modules.get_code("example"), {"__name__": "__main__"})

    files = {**lesson.offered(texts), _EXAMPLE: encode_source(source)}
    return str(_run(attempt, lesson, files, lesson.suite.timeout, start)["screen"])


def console(attempt: Attempt, bundle: Json, texts: dict[str, str], session: Json) -> Json:
    """The `screen` so far, and whether the code `isWaiting` for another line.

    `session` has the `program` and its `arguments`, or else the `modules` for a prompt; the lines
    `typed`, with None for the end of input; and a `seed`, so that reruns draw the same numbers.
    """
    lesson = BundledLesson.of(bundle)
    try:
        arguments = shlex.split(session["arguments"])
    except ValueError:
        raise BugkataError(tr("A quotation mark in the arguments is not closed.")) from None

    def start(host: PageHost, modules: LearnerModules) -> None:
        keyboard = _Keyboard(session["typed"], host)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
        sleep = time.sleep
        # Those before the last line were waited for in the run before.
        vars(time)["sleep"] = lambda seconds: None if keyboard.has_more else sleep(seconds)
        getpass.getpass = lambda prompt="Password: ", *_others, **_options: input(prompt)
        with _same_chance(session["seed"]):
            if session["program"]:
                sys.argv = [session["program"], *arguments]
                _run_program(session["program"], modules)
            else:
                _Prompt(session["modules"]).interact(banner="", exitmsg="")

    return _run(attempt, lesson, lesson.offered(texts), _CONSOLE_SECONDS, start)


def _run(
    attempt: Attempt,
    lesson: BundledLesson,
    files: Files,
    timeout: float,
    start: Callable[[PageHost, LearnerModules], None],
) -> Json:
    if interrupted := attempt.results_so_far(timeout):
        return {"screen": _ending(interrupted[-1].failure), "isWaiting": False}
    job, run = lesson.suite.job(str(FOLDER), files), Run()
    host = PageHost(job, timeout, run, attempt.tell, _SCREEN_BYTES)
    modules = LearnerModules(job.read_sources(), (), job.pythonpath, job.unchanged)
    ending = ""
    libraries = [*lesson.suite.preload, "getpass", "random"]
    libraries += ["numpy.random"] if find_spec("numpy") else []
    with staged(files, {}, False, attempt.is_cautious), host.watching(libraries):
        host.begin(LOADING)
        extend_import_path(job)
        try:
            with host.around(LOADING, "load"), modules.installed():
                start(host, modules)
        except SystemExit as leaving:
            ending = f"{leaving.code}\n" if isinstance(leaving.code, str) else ""
        except BaseException as error:
            ending = "" if isinstance(error, CheckStopped) else _traceback(error)
        host.loaded([], None)
    stop = run.error or host.refusal
    is_waiting = stop is not None and stop.kind == _WAITING
    screen = run.output if is_waiting else run.output + (_ending(stop) or ending)
    return {"screen": screen, "isWaiting": is_waiting}


@contextlib.contextmanager
def _same_chance(seed: float) -> Iterator[None]:
    """Draw from `seed` all that Python would take from the system. The host restores modules."""
    source, plain_seed = random.Random(seed), random.Random.seed

    def seed_from_source(generator: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(generator, source.random() if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = source.randbytes
    vars(random)["seed"] = partial(seed_from_source, vars(random)["_inst"])
    random.seed()
    if arrays := sys.modules.get("numpy.random"):
        arrays.seed(source.getrandbits(32))
    random.Random.seed = seed_from_source  # type: ignore[assignment]
    try:
        yield
    finally:
        random.Random.seed = plain_seed  # type: ignore[method-assign]


def _run_program(file: str, modules: LearnerModules) -> None:
    path = str(FOLDER / file)
    name = min((name for name in modules.paths if modules.paths[name] == path), key=len)
    # Started by its file's name, a module in a package could not import its neighbours.
    if "." in name and (FOLDER / file).with_name("__init__.py").exists():
        runpy.run_module(name, run_name="__main__", alter_sys=True)
    else:
        sys.path.insert(0, str((FOLDER / file).parent))
        exec(modules.get_code(name), {"__name__": "__main__", "__file__": path})


def _ending(failure: Failure | None) -> str:
    if failure is None:
        return ""
    place = f'  File "{failure.file}", line {failure.line}\n' if failure.file else ""
    return f"{place}{failure.message} {failure.explanation}".rstrip() + "\n"


def _traceback(error: BaseException) -> str:
    """As Python prints it, without the frames that are not the learner's."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if frame.filename.startswith(str(FOLDER))]
        link = link.__cause__ or link.__context__
    return "".join(report.format()).replace(f"{FOLDER}/", "")


class _Keyboard(io.RawIOBase):
    """Gives one line at a time, as a terminal does, and shows each on the screen."""

    def __init__(self, typed: list[str | None], host: PageHost) -> None:
        self._waiting = [b"" if line is None else encode_source(f"{line}\n") for line in typed]
        self._host = host
        self._screen = sys.stdout

    @property
    def has_more(self) -> bool:
        return bool(self._waiting)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._waiting:
            self._host.stop("failed", Failure(_WAITING, ""))
        line = self._waiting.pop(0)
        given, rest = line[: len(buffer)], line[len(buffer) :]
        self._waiting[:0] = [rest] if rest else []
        buffer[: len(given)] = given
        self._screen.write(given.decode(errors="replace") or "\n")
        return len(given)


class _Prompt(code.InteractiveConsole):
    def __init__(self, modules: list[str]) -> None:
        names: dict[str, Any] = {"__name__": "__console__"}
        super().__init__(names)
        for name in modules:
            try:
                module = importlib.import_module(name)
            except (Exception, SystemExit):
                self.showtraceback()
                continue
            root = name.partition(".")[0]
            names[root] = sys.modules[root]
            names |= {key: each for key, each in vars(module).items() if not key.startswith("__")}

    def showtraceback(self) -> None:
        error = sys.exception()
        if error is None or isinstance(error, CheckStopped):
            raise
        self.write(_traceback(error))
