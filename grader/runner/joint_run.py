"""Runs a learner's tests on all the versions of a case in one process, where that changes nothing.

Starting a process costs several times what a few tests do. But in one process, what a test leaves
behind may sway the next version. So the solution runs both first and last, and must end alike.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from grader.core.checks.check_files import is_check_file
from grader.core.checks.report import CheckResult, Run
from grader.core.checks.source_guard import READS_SOURCE
from grader.core.checks.suite import Suite
from grader.core.files import Files, python_sources
from grader.runner.runner import Runner


def run_jointly(
    runner: Runner, suite: Suite, versions: Mapping[int, Files], cancelled: Callable[[Run], bool]
) -> dict[int, Run] | None:
    """The run of `suite` on each version; None if each needs a process of its own."""
    has_only_tests = all(map(is_check_file, suite.checks))
    differ_only_in_code = all(name.endswith(".py") for name in suite.unreadable)
    if not (has_only_tests and differ_only_in_code):
        return None
    # pytest takes these in the order of their names, and so before the tests at the top.
    folders = {number: f"0-version-{number}" for number in versions}
    prefixes = ["", *(f"{folder}/" for folder in folders.values())]
    joint = replace(
        suite,
        checks={start + name: data for start in prefixes for name, data in suite.checks.items()},
        without_imports=[start + name for start in prefixes for name in suite.without_imports],
    )
    sources = {folders[number]: python_sources(files) for number, files in versions.items()}
    run = runner.run(
        joint, versions[0], cancelled, is_unseen=True, versions=sources, stop_at_hang=True
    )
    if run.error or run.notes or any(map(_is_unusual, run.checks)):
        return None
    runs = {number: _part_in(run, f"{folder}/") for number, folder in folders.items()}
    last = Run([check for check in run.checks if not check.id.startswith(tuple(prefixes[1:]))])
    endings = [[(check.id, check.status) for check in each.checks] for each in (runs[0], last)]
    return runs | {0: last} if endings[0] == endings[1] else None


def _is_unusual(check: CheckResult) -> bool:
    needs_the_files = check.failure and check.failure.kind == READS_SOURCE
    return bool(needs_the_files) or check.status in ("timeout", "crashed")


def _part_in(run: Run, prefix: str) -> Run:
    own = (check for check in run.checks if check.id.startswith(prefix))
    return Run([replace(check, id=check.id.removeprefix(prefix)) for check in own])
