"""Installed outside the checkout, bugkata plays and builds its site."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from grader.core.files import read_files, write_files
from grader.publishing.archives import PLATFORM
from grader.runner.packages import install_command
from tests.support.lessons import SOLUTION, write_course, write_lesson, write_tree
from tests.support.repositories import commit_all

ROOT = Path(__file__).parent.parent
# With the build backend at hand, pip needs no index.
BUILD_OPTIONS = ["--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
LEFT_BEHIND = shutil.ignore_patterns("__pycache__", "node_modules")


def run(*command, cwd, status=0, stream="stdout"):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return getattr(done, stream)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_plays_and_builds_the_site(route, tmp_path):
    source, home = tmp_path / "source", tmp_path / "venv"
    for name in ("grader", "exercises", "site"):
        shutil.copytree(ROOT / name, source / name, ignore=LEFT_BEHIND)
    # Other tests build the whole course's site, which takes a minute.
    for settings in list(source.glob("exercises/*/*/lesson.toml")):
        if settings.parent.name != "01-juice-stand":
            shutil.rmtree(settings.parent)
    (source / "exercises/course.toml").write_text('format = 1\ntitle = "Installed"\n')
    (source / "exercises/course.fr.toml").unlink()
    site_files = set(read_files(source / "site"))
    write_files(source, {"site/node_modules/pyodide/pyodide.mjs": b""})
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    # Only the installed copy has this title, so it shows which one ran.
    lesson = source / "exercises/first-steps/01-juice-stand"
    (lesson / "lesson.toml").write_text('title = "The installed copy"\n')

    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # A folder named in a path file lends its packages, but not its own path files.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python, bugkata = (Path(paths["scripts"], name) for name in ("python", "bugkata"))
    pip = [python, "-m", "pip", "--disable-pip-version-check"]
    if route == "wheel":
        run(*pip, "wheel", "--no-deps", *BUILD_OPTIONS, source, cwd=tmp_path)
        (package,) = tmp_path.glob("bugkata-*.whl")
    else:
        package = f"git+{commit_all(source)}"
    run(*pip, "install", "--no-deps", "--ignore-installed", *BUILD_OPTIONS, package, cwd=tmp_path)
    source.rename(tmp_path / "gone")

    location = run(python, "-c", "import grader; print(grader.__file__)", cwd=tmp_path)
    assert Path(location.strip()).is_relative_to(home)
    installed = Path(location.strip()).parent / "_data/site"
    assert set(read_files(installed)) == site_files >= {"package-lock.json", "modules.json"}
    assert not list(home.rglob("node_modules"))
    assert Path(location.strip()).with_name("py.typed").is_file()
    first = run(bugkata, cwd=tmp_path)
    assert "The installed copy" in first and "0 of " in first
    solution = ROOT / lesson.relative_to(source) / "solution"
    shutil.copytree(solution, tmp_path / "workspace/juice-stand", dirs_exist_ok=True)
    assert json.loads(run(bugkata, "check", "--json", cwd=tmp_path))["status"] == "passed"
    assets = "local" if route == "wheel" else "cdn"
    run(bugkata, "site", "build", "--assets", assets, cwd=tmp_path)
    page = tmp_path / "_site/lessons/juice-stand/index.html"
    assert "The installed copy" in page.read_text("utf-8")
    for name in ("base.css", "worker.js", "bugkata-*.zip", "pytest-*.zip", "bundle*.json"):
        assert list((tmp_path / "_site").rglob(name))
    assert bool(list((tmp_path / "_site").rglob("*.wasm"))) == (assets == "local")


def tool_environment(home, without=()):
    """The Python of an environment as uv makes them: links to what we declare, and no more."""
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "bugkata.pth").write_text(str(ROOT))
    pending = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    while pending:
        needed = Requirement(pending.pop())
        if needed.name in without or (needed.marker and not needed.marker.evaluate({"extra": ""})):
            continue
        found = metadata.distribution(needed.name)
        pending += found.requires or ()
        for name in {path.parts[0] for path in found.files} - {"..", *os.listdir(packages)}:
            (packages / name).symlink_to(found.locate_file(name))
    return home / "bin/python"


@pytest.fixture
def offer_wheel(tmp_path, monkeypatch):
    """Makes an empty wheel. pip then finds these, and nothing else."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("BUGKATA_CACHE", str(tmp_path / "cache"))

    def offer(name, version, platform="any"):
        path = tmp_path / f"{name}-{version}-py3-none-{platform}.whl"
        about = f"{name}-{version}.dist-info"
        with zipfile.ZipFile(path, "w") as wheel:
            fields = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            wheel.writestr(f"{about}/METADATA", fields)
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{about}/RECORD", "")
        return path.name

    return offer


def course_requiring(requirement, folder):
    settings = f'title = "x"\nrequires = ["{requirement}"]\n'
    return write_tree(write_course(folder / "course"), {"market/01-stall/lesson.toml": settings})


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
def test_our_dependencies_suffice_to_fetch_a_wheel_for_the_site(tmp_path, offer_wheel):
    wheel = offer_wheel("pydantic_core", metadata.version("pydantic-core"), PLATFORM)
    build = ["-m", "grader", "site", "build", "--assets", "cdn"]
    build += ["--course", course_requiring("pydantic", tmp_path)]
    bare = tool_environment(tmp_path / "bare", without=["pip"])
    warning = run(bare, *build, cwd=tmp_path, stream="stderr")
    assert "needs pip" in warning and " pip\n" in warning
    run(tool_environment(tmp_path / "tool"), *build, cwd=tmp_path)
    assert list((tmp_path / "_site/python").glob(wheel.replace(".whl", "*.whl")))


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
def test_a_package_is_installed_without_pip_and_outside_the_users_python(
    tmp_path, offer_wheel, monkeypatch
):
    offer_wheel("stall_supplies", "2.0")
    bugkata = [tool_environment(tmp_path / "Mira's $tools", without=["pip"]), "-m", "grader"]
    # With uv at hand, it would use that.
    monkeypatch.setenv("PATH", str(tmp_path))
    course = course_requiring("stall-supplies>=2", tmp_path)
    run(*bugkata, "init", "--course", course, cwd=tmp_path)
    run(*bugkata, "start", "stall", cwd=tmp_path)
    refusal = run(*bugkata, "check", cwd=tmp_path, status=2, stream="stderr")
    run(*bugkata, *refusal.partition("run:")[2].split()[1:], cwd=tmp_path)
    assert not list((tmp_path / "Mira's $tools").rglob("stall_supplies*"))
    assert "0 of 2 bugs fixed" in run(*bugkata, "check", cwd=tmp_path, status=1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")
def test_confined_code_reads_a_package_linked_from_a_cache_but_no_lesson_in_it(tmp_path):
    python, cached = tool_environment(tmp_path / "tool"), tmp_path / "cache/wheel"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path / "tool"}))
    write_tree(cached, {"labs-1.dist-info/METADATA": "Name: labs", "labs/prices.txt": "3"})
    write_lesson(cached / "labs/stall")
    for name in read_files(cached):
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).symlink_to(cached / name)
    answers = {
        "honest/stall.py": f"{SOLUTION}open({str(packages / 'labs/prices.txt')!r}).close()\n",
        "prying/stall.py": f"{SOLUTION}open({str(cached / 'labs/stall/lesson.toml')!r}).close()\n",
    }
    grade = ["grade", packages / "labs/stall", write_tree(tmp_path / "class", answers), "--json"]
    graded = json.loads(run(python, "-m", "grader", *grade, cwd=tmp_path))
    if not graded["confinement"]["read"]:
        pytest.skip("this kernel has no Landlock")
    assert [result["score"] for result in graded["results"]] == [1, 0]


@pytest.mark.parametrize(
    ("variable", "expected"),
    [
        ("PROMPT", r'"C:\Jo Li\python.exe" -m pip install "six>=1"'),
        ("PSModulePath", r'& "C:\Jo Li\python.exe" -m pip install "six>=1"'),
        ("MSYSTEM", r"'C:\Jo Li\python.exe' -m pip install 'six>=1'"),
    ],
    ids=["cmd", "PowerShell", "Git Bash"],
)
def test_the_install_advice_is_quoted_for_each_windows_shell(variable, expected):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "environ", {variable: "set"})
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", r"C:\Jo Li\python.exe")
        command = install_command(["six>=1"])
    assert command == expected
