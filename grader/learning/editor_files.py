"""What stands beside the learner's code, so that an editor and plain pytest work there."""

import ast
import shlex

from grader.core.checks.check_files import checks_without_imports, is_check_file, is_doctest_file
from grader.core.checks.own_tests import FIRST_TEST, MY_TESTS, first_test
from grader.core.checks.pytest_settings import as_ini
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import SPARE_README, Lesson
from grader.core.modules import import_folders
from grader.core.text import syntax
from grader.core.text.charsets import decode, encode_source, split_lines
from grader.core.text.language import tr
from grader.learning.known_prose import known_prose


def editor_files(lesson: Lesson) -> dict[str, bytes]:
    has_readme = any(name.casefold() == "readme.md" for name in lesson.starter)
    files = {SPARE_README if has_readme else "README.md": _readme(lesson).encode()}
    prefix = "" if lesson.is_project else "checks/"
    files |= {prefix + name: data for name, data in lesson.visible_checks.items()}
    if kind_of(lesson).allows("reproduce"):
        shown = (prefix + name for name in lesson.visible_checks if is_check_file(name))
        folders = dict.fromkeys(name.partition("/")[0] for name in (MY_TESTS, *shown))
        files["pytest.ini"] = _pytest_ini(lesson, *folders)
        files[FIRST_TEST] = first_test(
            lesson.starter, lesson.versions[0], lesson.entry_modules, not lesson.is_large
        )
    elif lesson.is_project:
        files["pytest.ini"] = _projects_pytest_ini(lesson)
    elif lesson.visible_checks:
        files["pytest.ini"] = _pytest_ini(lesson, "checks")
        for name in checks_without_imports(
            lesson.visible_checks, lesson.starter, lesson.import_path
        ):
            files[f"checks/{name}"] = _with_imports(lesson.checks[name], lesson)
    return {name: data for name, data in files.items() if name not in lesson.starter}


def _pytest_ini(lesson: Lesson, *places: str) -> bytes:
    folders = [place for place in places if not place.endswith(".py")]
    values = {
        "testpaths": shlex.join(places),
        "pythonpath": shlex.join(
            [".", *import_folders(lesson.starter, lesson.import_path), *folders]
        ),
        "addopts": "--import-mode=importlib",
    }
    own = lesson.pytest_settings.values
    return as_ini(
        {**{k: v for k, v in own.items() if not k.startswith("python_")}, **values}
    ).encode()


def _projects_pytest_ini(lesson: Lesson) -> bytes:
    """The project's own settings, with the lesson's choice of tests as far as pytest can say it."""
    values = dict(lesson.pytest_settings.values)
    folders = [".", *import_folders(lesson.starter), *lesson.import_path]
    values["pythonpath"] = shlex.join(dict.fromkeys(folders))
    chosen = dict.fromkeys(entry.partition("::")[0] for entry in lesson.select)
    if places := [name for name in chosen if not is_doctest_file(name)]:
        values["testpaths"] = shlex.join(places)
    left_out = [shlex.quote(f"--deselect={entry}") for entry in lesson.deselect]
    values["addopts"] = "\n".join(filter(None, [values.get("addopts"), *left_out]))
    return as_ini(values).encode()


def _readme(lesson: Lesson) -> str:
    how = kind_of(lesson).instructions(lesson)
    if lesson.requires:
        packages = ", ".join(f"`{each}`" for each in lesson.requires)
        how += "\n\n" + tr(
            "To run this without bugkata, your own Python needs {packages}.", packages=packages
        )
    if lesson.forbid:
        how += "\n\n" + tr("Not allowed here: {names}", names=", ".join(lesson.forbid))
    return f"# {lesson.title}\n\n{known_prose(lesson.prose).brief}\n\n---\n\n{how}\n"


def _with_imports(data: bytes, lesson: Lesson) -> bytes:
    """Spell out the names that bugkata would put in scope."""
    source = decode(data).text
    try:
        body = syntax.parse(source).body
    except SyntaxError:
        return data
    position = 0
    for index, node in enumerate(body):
        is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if is_future or (index == 0 and syntax.is_docstring(node)):
            position = node.end_lineno or 0
    lines = split_lines(source)
    lines[position:position] = [
        f"from {module} import *\n"
        for module in lesson.modules.values()
        if module.replace(".", "_").isidentifier() and not module.endswith("__main__")
    ]
    return encode_source("".join(lines))
