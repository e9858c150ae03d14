"""The daily case, as the built-in calendar gives it."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest

from grader.core.lessons.course import bundled
from grader.core.text import syntax
from grader.forge import daily_bugs
from grader.forge.daily_bugs import bug_of, code_base, read_calendar
from grader.forge.daily_records import name_of, read_records
from grader.forge.daily_write_up import report_on
from grader.learning import daily_case
from tests.support.lessons import write_tree

FIRST_DAY = date(2028, 1, 1)


@pytest.fixture
def open_case(bugkata, monkeypatch):
    """Opens today's case, with the bug of a fixed day in it, so that each run tests the same."""

    def open_case(day):
        monkeypatch.setattr(daily_case, "bug_of", lambda _: bug_of(day))
        return Path(bugkata("daily", "--json").json["path"])

    return open_case


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_no_bug_comes_twice_in_a_leap_year_nor_a_code_base_two_days_running():
    year = [bug_of(FIRST_DAY + timedelta(day)) for day in range(366)]
    assert len({(bug.base, bug.file, bug.line) for bug in year}) == 366
    assert all(year[day].base != year[day + 1].base for day in range(365))


def test_every_entry_fits_its_code_base():
    """If a code base has changed, run scripts/daily_calendar.py."""
    calendar = read_calendar()
    bases = {name: code_base(name) for name in {bug.base for bug in calendar}}
    for bug in calendar:
        base, (file, _, test) = bases[bug.base], bug.test.partition("::")
        source = bug.planted_in(base.solution).mutant.source
        assert source.encode() != base.solution[bug.file]
        assert syntax.parse(source).body
        assert f"def {test}(".encode() in base.checks[file]


def test_the_sites_records_are_of_this_calendar(runner):
    """If they are not, delete exercises/daily-records.jsonl and run scripts/daily_calendar.py."""
    records = read_records(bundled("exercises"))
    assert list(records) == [name_of(bug) for bug in read_calendar()]
    assert all(bug.test in records[name_of(bug)].witnesses for bug in read_calendar())
    bug = bug_of(FIRST_DAY)
    assert records[name_of(bug)].reports["en"] == list(report_on(bug, runner))


@pytest.mark.usefixtures("real_workers")
def test_two_learners_get_the_same_case(open_case, monkeypatch, tmp_path):
    mine = open_case(FIRST_DAY)
    monkeypatch.setenv("BUGKATA_WORKSPACE", str(tmp_path / "another"))
    theirs = open_case(FIRST_DAY)
    assert mine != theirs
    assert files_in(mine) == files_in(theirs) != {}


def test_opening_it_again_keeps_the_work_even_if_the_calendar_has_changed(open_case):
    folder = open_case(FIRST_DAY)
    write_tree(folder, {"my_tests/test_report.py": "# mine\n"})
    before = files_in(folder)
    assert files_in(open_case(FIRST_DAY + timedelta(1))) == before


@pytest.mark.parametrize("later", range(3))
def test_a_case_is_solved_by_a_test_and_a_fix_and_ends_in_a_line_to_share(
    bugkata, open_case, later
):
    day = FIRST_DAY + timedelta(later)
    folder, bug = open_case(day), bug_of(day)
    base, (file, _, _) = code_base(bug.base), bug.test.partition("::")
    assert not any(name.read_bytes() == base.checks[file] for name in folder.rglob("*.py"))
    assert "bugkata daily 2" not in bugkata("check", status=1).stdout
    helpers = {n: data for n, data in base.checks.items() if "test_" not in n}
    own_tests = helpers | {file: base.checks[file]}
    write_tree(folder, {f"my_tests/{Path(n).name}": data.decode() for n, data in own_tests.items()})
    bugkata("check", status=1)
    write_tree(folder, {bug.file: base.solution[bug.file].decode()})
    (shared,) = re.findall(r"bugkata daily 2.*", bugkata("check").stdout)
    assert shared.endswith(": solved in 3 runs, no hints")
    assert bugkata("status", "--json").json["xp"] == 60


@pytest.mark.parametrize("damaged", [b"", b"null\n", b'{"base": 1}\n', b"\xff\n"])
def test_a_damaged_calendar_is_named(bugkata, monkeypatch, tmp_path, damaged):
    (tmp_path / "daily.jsonl").write_bytes(damaged)
    monkeypatch.setattr(daily_bugs, "bundled", lambda _: tmp_path)
    assert "Install bugkata again" in " ".join(bugkata("daily", status=2).stderr.split())


@pytest.mark.parametrize(
    "change", [{"line": "3"}, {"line": 3.0}, {"line": 0}, {"right": None}, {"pattern": "x"}]
)
def test_a_wrong_value_in_the_calendar_is_named(bugkata, monkeypatch, tmp_path, change):
    (tmp_path / "daily.jsonl").write_text(json.dumps(vars(bug_of(FIRST_DAY)) | change))
    monkeypatch.setattr(daily_bugs, "bundled", lambda _: tmp_path)
    assert "daily.jsonl" in "".join(bugkata("daily", status=2).stderr.split())


def test_blank_lines_in_the_calendar_are_no_days(monkeypatch, tmp_path):
    bug = bug_of(FIRST_DAY)
    (tmp_path / "daily.jsonl").write_text(f" \n{json.dumps(vars(bug))}\n\n")
    monkeypatch.setattr(daily_bugs, "bundled", lambda _: tmp_path)
    assert read_calendar() == [bug]
