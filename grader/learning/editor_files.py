"""What stands beside the learner's code, so that an editor and plain pytest work there."""

import ast

from grader.core.checks.check_files import checks_without_imports
from grader.core.checks.own_tests import FIRST_TEST, MY_TESTS, first_test
from grader.core.files import module_name
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text import syntax
from grader.core.text.charsets import decode, encode_source, split_lines
from grader.core.text.language import tr

_PYTEST_INI = """\
[pytest]
testpaths = {folder}
pythonpath = . {folder}
addopts = --import-mode=importlib
"""


def editor_files(lesson: Lesson) -> dict[str, bytes]:
    files = {"README.md": _readme(lesson).encode()}
    if kind_of(lesson).allows("reproduce"):
        files["pytest.ini"] = _PYTEST_INI.format(folder=MY_TESTS.rstrip("/")).encode()
        files[FIRST_TEST] = first_test(lesson.starter, lesson.versions[0])
    if not lesson.visible_checks:
        return files
    files["pytest.ini"] = _PYTEST_INI.format(folder="checks").encode()
    files |= {f"checks/{name}": data for name, data in lesson.visible_checks.items()}
    for name in checks_without_imports(lesson.visible_checks, lesson.starter):
        files[f"checks/{name}"] = _with_imports(lesson.checks[name], lesson)
    return files


def _readme(lesson: Lesson) -> str:
    how = kind_of(lesson).instructions(lesson)
    if lesson.forbid:
        how += "\n\n" + tr("Not allowed here: {names}", names=", ".join(lesson.forbid))
    return f"# {lesson.title}\n\n{lesson.prose.brief}\n\n---\n\n{how}\n"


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
    modules = [module_name(name) for name in lesson.starter if name.endswith(".py")]
    lines = split_lines(source)
    lines[position:position] = [
        f"from {module} import *\n"
        for module in modules
        if module.replace(".", "_").isidentifier() and not module.endswith("__main__")
    ]
    return encode_source("".join(lines))
