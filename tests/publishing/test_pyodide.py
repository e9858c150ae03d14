"""What the build does so that no page has an editor in which its lesson cannot be solved."""

import hashlib
import json
import shutil
import subprocess
from unittest import mock

import pytest

from grader.authoring.pack import pack
from grader.publishing import pyodide_proof
from grader.publishing.archives import package_archives, zip_of
from grader.publishing.pyodide_packages import MIRROR
from grader.publishing.server import serving

CHECK = "def test_3(): assert double(3) == 6\n"
FAULTS = {
    "package": ("import click\n", "does not load: ModuleNotFoundError: No module named 'click'"),
    "thread": (
        "import threading\ndef test_thread(): threading.Thread().start()\n",
        "fails test_double.py::test_thread: RuntimeError",
    ),
    "crash": (
        "import os, sys\ndef test_end(): sys.platform == 'emscripten' and os.abort()\n",
        "Python crashes",
    ),
}


def add(course, name, checks):
    course.add(f"basics/{name}")
    course.write(f"basics/{name}/checks/test_double.py", checks)


def told(result):
    assert {problem.severity for problem in result.problems} <= {"warning"}
    return {problem.file.parent.name: problem.cause for problem in result.problems}


def test_a_lesson_that_fails_in_pyodide_gets_no_editor(course, tmp_path):
    add(course, "sound", CHECK)
    add(
        course, "unseen", "import sys\ndef test_3(): assert double(3) == 6 or sys.maxsize < 2**32\n"
    )
    for name, (checks, _) in FAULTS.items():
        add(course, name, checks + CHECK)
    add(course, "packed", FAULTS["thread"][0] + CHECK)
    pack(course.path / "basics/packed", tmp_path / "packed", with_solutions=False)
    shutil.rmtree(course.path / "basics/packed")
    shutil.move(tmp_path / "packed", course.path / "basics")

    causes = told(course.build(with_proof=True))
    expected = {name: cause for name, (_, cause) in FAULTS.items()}
    expected |= {"unseen": "bug 1 does not show", "packed": "the starter also fails"}
    assert causes.keys() == expected.keys()
    for name, cause in expected.items():
        assert cause in causes[name]
        assert "Download the course" in course.page(name) and "Run checks" not in course.page(name)
        shutil.rmtree(course.path / "basics" / name)
    assert "Run checks" in course.page("sound")

    with mock.patch.object(subprocess, "run", side_effect=AssertionError("It is proven already")):
        assert course.build(with_proof=True).problems == []


def test_without_node_the_build_says_so_and_reads_the_lessons(course, monkeypatch):
    monkeypatch.setattr(pyodide_proof.shutil, "which", lambda _name: None)
    add(course, "sound", f"import json, pytest\n{CHECK}")
    for name in ("package", "thread"):
        add(course, name, FAULTS[name][0] + CHECK)
    result = course.build(with_proof=True)
    assert "Node.js 18 or later was not found. So the lessons were not tried" in result.notice
    assert told(result) == {
        "package": "It imports click, which is not in its requires.",
        "thread": "It uses Thread, which a browser lacks.",
    }


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Pyodide's distribution, served on this machine, with made-up wheels for pandas."""
    folder, packages = tmp_path / "mirror", {}
    folder.mkdir()
    for name, depends in (("pandas", ["numpy", "pytz"]), ("numpy", []), ("pytz", [])):
        data = zip_of({f"{name}/__init__.py": b"", f"{name}-9.dist-info/LICENSE": name.encode()})
        (folder / f"{name}-9-py3-none-any.whl").write_bytes(data)
        packages[name] = {
            "version": "9",
            "file_name": f"{name}-9-py3-none-any.whl",
            "depends": depends,
            "sha256": hashlib.sha256(data).hexdigest(),
        }
    (folder / "pyodide-lock.json").write_text(json.dumps({"packages": packages}))
    monkeypatch.setenv("BUGKATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with serving(folder, 0) as address:
        monkeypatch.setenv(MIRROR, address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder


def test_compiled_packages_come_from_pyodides_distribution(mirror):
    archives = package_archives("pandas>=2.2")
    assert {each.name: each.data for each in archives} == {
        path.name: path.read_bytes() for path in mirror.glob("*.whl")
    }
    assert [each.licences for each in archives] == [{n: n} for n in ("pandas", "numpy", "pytz")]


@pytest.mark.parametrize(
    ("requirement", "spoil", "cause"),
    [
        ("numpy", lambda wheel: wheel.write_bytes(b"cut"), "is not the file that Pyodide lists"),
        ("numpy", lambda wheel: wheel.unlink(), "could not be fetched from http://127.0.0.1"),
        ("numpy<9", lambda wheel: None, "pip could not fetch numpy"),
    ],
)
def test_a_package_that_cannot_be_had_makes_its_page_terminal_only(
    course, mirror, requirement, spoil, cause
):
    spoil(mirror / "numpy-9-py3-none-any.whl")
    course.add(settings=f'title = "Doubling"\nrequires = ["{requirement}"]')
    assert cause in told(course.build())["01-double"]
    assert "cannot run in a browser" in course.page()
