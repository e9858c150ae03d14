"""Every built-in exercise accepts fixes other than its own, and rejects the tempting wrong ones.

`fixes/<id>.toml` holds at least one `[[correct]]` and one `[[wrong]]` table. Each says `why`, and
lists `edits` to the reference solution: in `file`, the only occurrence of `old` becomes `new`.
"""

import tomllib
from pathlib import Path

import pytest

from grader.core.checks.sealed import is_sealed
from grader.core.files import python_sources
from grader.core.lessons.course import bundled, load_course
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

FIXES = Path(__file__).parent / "fixes"
KINDS = ("correct", "wrong")
EXERCISES = [
    lesson for lesson, _ in load_course(bundled("exercises")).read_lessons() if lesson.bugs
]


def read_fixes(lesson):
    path = FIXES / f"{lesson.id}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def cases(kind):
    return [
        pytest.param(lesson, fix, id=f"{lesson.id}-{number}")
        for lesson in EXERCISES
        for number, fix in enumerate(read_fixes(lesson).get(kind, []), 1)
    ]


def edited_solution(lesson, fix):
    files = dict(lesson.solution)
    for edit in fix["edits"]:
        name, old = edit["file"], edit["old"].encode()
        assert files[name].count(old) == 1, f"{name} must hold this exactly once: {edit['old']}"
        files[name] = files[name].replace(old, edit["new"].encode())
    assert files != lesson.solution, "The edits change nothing."
    # A slip in an edit must not pass for a wrong fix that the checks caught.
    for name, source in python_sources(files).items():
        compile(source, name, "exec")
    return files


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.mark.parametrize("lesson", EXERCISES, ids=lambda lesson: lesson.id)
def test_every_exercise_has_fixes_of_both_kinds(lesson):
    fixes = read_fixes(lesson)
    assert set(fixes) == set(KINDS), f"fixes/{lesson.id}.toml needs [[correct]] and [[wrong]]."
    for kind in KINDS:
        assert fixes[kind]
        assert all(fix["why"] and fix["edits"] for fix in fixes[kind])


def test_every_file_of_fixes_belongs_to_an_exercise():
    assert {path.stem for path in FIXES.glob("*.toml")} <= {lesson.id for lesson in EXERCISES}


@pytest.mark.parametrize(("lesson", "fix"), cases("correct"))
def test_a_different_correct_fix_passes(runner, lesson, fix):
    report = Grader(lesson, runner, hidden=True).check(edited_solution(lesson, fix))
    assert report.passed, (fix["why"], report.error, report.failures)


@pytest.mark.parametrize(("lesson", "fix"), cases("wrong"))
def test_a_tempting_wrong_fix_fails(runner, lesson, fix):
    report = Grader(lesson, runner).check(edited_solution(lesson, fix))
    assert not report.passed, fix["why"]


@pytest.mark.parametrize("lesson", EXERCISES, ids=lambda lesson: lesson.id)
def test_every_bug_has_a_sealed_witness_of_its_own(runner, lesson):
    key = Grader(lesson, runner).key
    sealed = {bug: set(filter(is_sealed, checks)) for bug, checks in key.witnesses.items()}
    for bug in sealed.keys() - key.stops_loading:
        others = [sealed[each] for each in sealed if each not in (bug, *key.stops_loading)]
        assert sealed[bug].difference(*others), f"bug {bug}"
