"""Every built-in exercise accepts fixes other than its own, and rejects the tempting wrong ones.

`fixes/<id>.toml` holds at least one `[[correct]]` and one `[[wrong]]` table. Each says `why`, and
lists `edits` to the reference solution: in `file`, the only occurrence of `old` becomes `new`.
For a case, `test` is a reproduction that a learner could write from its report.
"""

import ast
import tomllib
from pathlib import Path

import pytest

from grader.core.checks.own_tests import FIRST_TEST
from grader.core.checks.sealed import is_sealed
from grader.core.files import python_sources
from grader.core.lessons.course import bundled, load_course
from grader.core.lessons.kinds import suite_of
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner

FIXES = Path(__file__).parent / "fixes"
KINDS = ("correct", "wrong")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
RENAMED = "_renamed"
# Methods of other people's objects, which share their name with one of the solution's.
NAMESAKES = {"self.telescope.open_dome"}
EXERCISES = [
    lesson for lesson, _ in load_course(bundled("exercises")).read_lessons() if lesson.bugs
]


def about(lesson, *values, suffix=""):
    """A lesson's tests run one after another, so that a worker compiles its checks only once."""
    together = pytest.mark.xdist_group(lesson.id)
    return pytest.param(lesson, *values, id=lesson.id + suffix, marks=together)


def of_kind(kind):
    return [about(lesson) for lesson in EXERCISES if lesson.kind == kind]


def read_fixes(lesson):
    path = FIXES / f"{lesson.id}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def cases(kind):
    return [
        about(lesson, fix, suffix=f"-{number}")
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
    return files | own_test(lesson)


def own_test(lesson):
    return {FIRST_TEST: read_fixes(lesson)["test"].encode()} if lesson.kind == "case" else {}


def names_in_visible_checks(lesson):
    """What the visible checks take from the lesson's modules, and every attribute that they use."""
    modules = {Path(name).stem for name in python_sources(lesson.solution)}
    taken, attributes = set(), set()
    for source in python_sources(lesson.visible_checks).values():
        nodes = list(ast.walk(ast.parse(source)))
        imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        owners = {alias.asname or alias.name for alias in imports if alias.name in modules}
        for node in nodes:
            match node:
                case ast.ImportFrom(module=module) if module in modules:
                    taken.update(alias.name for alias in node.names)
                case ast.Attribute(value=ast.Name(id=owner)) if owner in owners:
                    taken.add(node.attr)
                    attributes.add(node.attr)
                case ast.Attribute():
                    attributes.add(node.attr)
                case ast.Call(func=ast.Attribute(attr="setattr"), args=arguments):
                    texts = [each.value for each in arguments if isinstance(each, ast.Constant)]
                    patched = {str(text).rpartition(".")[2] for text in texts}
                    taken |= patched
                    attributes |= patched
    return taken, attributes


def with_helpers_renamed(lesson, files):
    """`files`, with a new name for each function, class and method that no visible check uses."""
    trees = {name: ast.parse(source) for name, source in python_sources(files).items()}
    modules = {Path(name).stem for name in trees}
    top = [node for tree in trees.values() for node in tree.body if isinstance(node, DEFINITIONS)]
    members = [node for each in top if isinstance(each, ast.ClassDef) for node in each.body]
    taken, attributes = names_in_visible_checks(lesson)
    helpers = {node.name for node in top} - taken
    methods = {node.name for node in members if isinstance(node, DEFINITIONS)} - attributes
    methods = {name for name in methods if not name.startswith("__")}

    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        match node:
            case ast.Name() if node.id in helpers:
                node.id += RENAMED
            case ast.arg() if node.arg in helpers:
                node.arg += RENAMED
            case ast.ImportFrom(module=module) if module in modules:
                for alias in node.names:
                    alias.name += RENAMED if alias.name in helpers else ""
            case ast.Attribute(value=ast.Name(id=owner)) if (
                owner in modules and node.attr in helpers
            ):
                node.attr += RENAMED
            case ast.Attribute() if node.attr in methods and ast.unparse(node) not in NAMESAKES:
                node.attr += RENAMED
            case _ if isinstance(node, DEFINITIONS):
                node.name += (
                    RENAMED if node.name in (methods if node in members else helpers) else ""
                )
    return files | {name: ast.unparse(tree).encode() for name, tree in trees.items()}


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.mark.parametrize("lesson", EXERCISES, ids=lambda lesson: lesson.id)
def test_every_exercise_has_fixes_of_both_kinds(lesson):
    fixes = read_fixes(lesson)
    assert set(fixes) - {"test"} == set(KINDS), f"{lesson.id} needs [[correct]] and [[wrong]]."
    for kind in KINDS:
        assert fixes[kind]
        assert all(fix["why"] and fix["edits"] for fix in fixes[kind])


def test_every_file_of_fixes_belongs_to_an_exercise():
    assert {path.stem for path in FIXES.glob("*.toml")} <= {lesson.id for lesson in EXERCISES}


@pytest.mark.parametrize(("lesson", "fix"), cases("correct"))
def test_a_different_correct_fix_passes(runner, lesson, fix):
    report = Grader(lesson, runner, hidden=True).check(edited_solution(lesson, fix))
    assert report.passed, (fix["why"], report.error, report.failures)


@pytest.mark.parametrize("lesson", of_kind("case"))
def test_a_case_can_be_reproduced_from_its_report(runner, lesson):
    report = Grader(lesson, runner).check(lesson.starter | own_test(lesson))
    assert report.reproduced == {bug.number: True for bug in lesson.bugs}
    assert not report.fixed


@pytest.mark.parametrize("lesson", of_kind("exercise"))
def test_what_no_visible_check_uses_may_be_renamed(runner, lesson):
    grader = Grader(lesson, runner)
    report = grader.check(with_helpers_renamed(lesson, lesson.solution))
    assert report.passed, (report.error, report.failures)

    # Nor may a bug hide behind a new name: each still breaks a sealed check of its own.
    broken = {}
    for bug in grader.key.witnesses.keys() - grader.key.stops_loading:
        report = grader.check(with_helpers_renamed(lesson, lesson.versions[bug]))
        broken[bug] = {check.id for check in report.failures if check.sealed}
    for bug, checks in broken.items():
        assert checks.difference(*(broken[each] for each in broken if each != bug)), f"bug {bug}"


@pytest.mark.parametrize(("lesson", "fix"), cases("wrong"))
def test_a_tempting_wrong_fix_fails(runner, lesson, fix):
    # The checks must refuse it, whatever test the learner has written.
    files = {n: data for n, data in edited_solution(lesson, fix).items() if n != FIRST_TEST}
    run = runner.run(suite_of(lesson), files, stop_at_failure=True)
    assert run.error or not all(check.ok for check in run.checks), fix["why"]


@pytest.mark.parametrize("lesson", [about(lesson) for lesson in EXERCISES])
def test_every_bug_has_a_sealed_witness_of_its_own(runner, lesson):
    key = Grader(lesson, runner).key
    sealed = {bug: set(filter(is_sealed, checks)) for bug, checks in key.witnesses.items()}
    for bug in sealed.keys() - key.stops_loading:
        others = [sealed[each] for each in sealed if each not in (bug, *key.stops_loading)]
        assert sealed[bug].difference(*others), f"bug {bug}"
