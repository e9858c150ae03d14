"""Proves that a lesson can be played in a browser, by running its checks in Pyodide under Node."""

import contextlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from grader.core.checks.report import Json, headline
from grader.core.errors import BugkataError
from grader.core.files import fingerprint, python_sources, write_files
from grader.core.lessons.course import bundled
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import current_language, tr
from grader.core.text.listing import first_few
from grader.publishing.archives import Archive
from grader.publishing.assets import installed_packages, pyodide_version
from grader.publishing.bundles import Bundle, for_the_terminal, outside_imports
from grader.publishing.rewards import changed_texts
from grader.runner.lesson_grader import Grader
from grader.runner.pool import available_cores, in_parallel
from grader.runner.runner import Runner
from grader.storage.cache import recall, remember

_CHECKS_NAMED = 10
_OLDEST_NODE = 18
_SECONDS_A_LESSON = 120
# Starting Python takes as long as running this many.
_WORTH_A_PROCESS = 10
_STARTS_A_THREAD = re.compile(r"\b(Thread|Timer|ThreadPoolExecutor|asyncio\.run)\(")


def prove(lessons: list[Lesson], bundles: dict[str, Bundle], runtime: list[Archive]) -> str:
    """Take from `bundles` those that do not work. Returns a notice if they could not be run."""
    names = {
        lesson.id: _name_of(lesson, bundles[lesson.id], runtime)
        for lesson in lessons
        if (data := bundles[lesson.id].data) and data["key"]
    }
    waiting = [each for each in lessons if each.id in names and not recall(names[each.id])]
    if not waiting:
        return ""
    try:
        command = _command()
        batches = _batches(waiting, bundles)
        results = in_parallel(
            lambda runner, batch: _faults(command, batch, bundles, runtime, runner), batches
        )
        faults = {id: fault for each in results for id, fault in each.items()}
    except BugkataError as error:
        for lesson in waiting:
            if doubt := _doubt(lesson, [*runtime, *bundles[lesson.id].archives]):
                bundles[lesson.id] = for_the_terminal(lesson, doubt)
        return f"{error} " + tr("So the lessons were not tried in Pyodide.")
    for lesson in waiting:
        if faults[lesson.id]:
            cause = tr(
                "In a browser, {fault}. Name a missing package in requires, or a check in "
                "deselect; or else set browser = false.",
                fault=faults[lesson.id].rstrip("."),
            )
            bundles[lesson.id] = for_the_terminal(lesson, cause)
        else:
            remember(names[lesson.id], True)
    return ""


def _name_of(lesson: Lesson, bundle: Bundle, runtime: list[Archive]) -> str:
    loaded = [archive.url for archive in (*runtime, *bundle.archives)]
    return "proofs/" + fingerprint(lesson.version, ascii([bundle.url, loaded]), pyodide_version())


def _command() -> list[str]:
    node = shutil.which("node")
    version = node and subprocess.run([node, "--version"], capture_output=True, check=False).stdout
    major = re.match(rb"v(\d+)", version or b"")
    if not node or not major or int(major[1]) < _OLDEST_NODE:
        raise BugkataError(tr("Node.js {n} or later was not found.", n=_OLDEST_NODE))
    try:
        pyodide = installed_packages() / "pyodide"
    except OSError as error:
        raise BugkataError(f"{error}.") from error
    return [node, str(bundled("site") / "scripts" / "prove.js"), str(pyodide)]


def _batches(lessons: list[Lesson], bundles: dict[str, Bundle]) -> list[list[Lesson]]:
    """Lessons share a process only if they load the same packages, or one could use another's."""
    alike: dict[tuple[str, ...], list[Lesson]] = {}
    for lesson in lessons:
        alike.setdefault(tuple(bundles[lesson.id].packages), []).append(lesson)
    return [
        group[start::count]
        for group in alike.values()
        for count in [min(available_cores(), 1 + len(group) // _WORTH_A_PROCESS)]
        for start in range(count)
    ]


def _faults(
    command: list[str],
    lessons: list[Lesson],
    bundles: dict[str, Bundle],
    runtime: list[Archive],
    runner: Runner,
) -> dict[str, str]:
    """By lesson, what goes wrong; empty where nothing does."""
    faults: dict[str, str] = {}
    while rest := lessons[len(faults) :]:
        archives = [*runtime, *bundles[rest[0].id].archives]
        jobs = [{"bundle": bundles[each.id].data, "answers": _answers(each)} for each in rest]
        lines, ending = _run(command, archives, jobs)
        if not lines:
            raise BugkataError(tr("Node.js could not start Pyodide ({reason}).", reason=ending))
        for lesson, reports in zip(rest, lines[1:], strict=False):
            faults[lesson.id] = _fault_in(lesson, reports, runner)
        if len(lines) <= len(rest):
            faults[rest[len(lines) - 1].id] = tr("Python crashes ({reason})", reason=ending)
    return faults


def _answers(lesson: Lesson) -> dict[str, dict[str, str]]:
    """What the editor would hold. A students' edition has only the starter."""
    solution = lesson.versions.get(0)
    return {"starter": {}} | ({"solution": changed_texts(lesson, solution)} if solution else {})


def _run(command: list[str], archives: list[Archive], jobs: list[Json]) -> tuple[list[Json], str]:
    """A line once Python has started, and one for each job that was done; and how it ended."""
    with tempfile.TemporaryDirectory(prefix="bugkata-") as folder:
        files = {archive.name: archive.data for archive in archives}
        order = {"archives": list(files), "language": current_language(), "jobs": jobs}
        write_files(Path(folder), {**files, "order.json": json.dumps(order).encode()})
        try:
            done = subprocess.run(
                [*command, folder],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS_A_LESSON * (1 + len(jobs) / _WORTH_A_PROCESS),
                check=False,
            )
            said = done.stderr.decode(errors="replace").strip().splitlines()
            ending = said[-1][:200] if said else str(done.returncode)
        except subprocess.TimeoutExpired:
            ending = tr("it does not end")
        results = Path(folder, "results.jsonl")
        lines = []
        with contextlib.suppress(OSError, ValueError):
            for line in results.read_bytes().splitlines():
                lines.append(json.loads(line))
        return lines, ending


def _fault_in(lesson: Lesson, reports: Json, runner: Runner) -> str:
    starter, solution = reports["starter"], reports.get("solution")
    if solution and solution["error"]:
        reason = headline(solution["error"]["message"])
        return tr("the solution does not load: {reason}", reason=reason)
    if failing := list(_failing(solution)) if solution else []:
        reason = headline(failing[0]["message"]) or failing[0]["status"]
        named = first_few([check["id"] for check in failing], _CHECKS_NAMED)
        return tr("the solution fails {check}: {reason}", check=named, reason=reason)
    fixed = [bug["number"] for bug in starter["bugs"] if bug["fixed"]]
    if solution and not fixed:
        return ""
    native = Grader(lesson, runner).check(lesson.starter)
    for bug in set(fixed) - set(native.fixed):
        return tr("bug {n} does not show", n=bug)
    if starter["error"] and not native.error:
        reason = headline(starter["error"]["message"])
        return tr("the starter does not load: {reason}", reason=reason)
    passing = {check.id for check in native.checks if check.ok}
    for check in (each for each in _failing(starter) if each["id"] in passing):
        reason = headline(check["message"]) or check["status"]
        return tr("the starter also fails {check}: {reason}", check=check["id"], reason=reason)
    return ""


def _failing(report: Json) -> list[Json]:
    return [check for check in report["checks"] if check["status"] not in ("passed", "skipped")]


def _doubt(lesson: Lesson, archives: list[Archive]) -> str:
    """What reading alone finds against a lesson that could not be run."""
    at_hand = set(sys.stdlib_module_names)
    for archive in archives:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as opened:
            at_hand |= {re.split(r"[/.]", name)[0] for name in opened.namelist()}
    for module in sorted({each.partition(".")[0] for each in outside_imports(lesson)} - at_hand):
        return tr("It imports {module}, which is not in its requires.", module=module)
    folders = (lesson.starter, lesson.solution, lesson.shipped_checks)
    for source in (each for files in folders for each in python_sources(files).values()):
        if found := _STARTS_A_THREAD.search(source):
            return tr("It uses {name}, which a browser lacks.", name=found[1])
    return ""
