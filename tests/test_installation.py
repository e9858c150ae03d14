"""Installed outside the checkout, bugkata plays and builds its site."""

import importlib.util
import json
import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

from grader.core.files import read_files, write_files
from tests.support.repositories import commit_all

ROOT = Path(__file__).parent.parent
# With the build backend at hand, pip needs no index.
BUILD_OPTIONS = ["--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
LEFT_BEHIND = shutil.ignore_patterns("__pycache__", "node_modules")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_plays_and_builds_the_site(route, tmp_path):
    source, home = tmp_path / "source", tmp_path / "venv"
    for name in ("grader", "exercises", "site"):
        shutil.copytree(ROOT / name, source / name, ignore=LEFT_BEHIND)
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
    for name in ("base.css", "worker.js", "bugkata-*.zip", "pytest-*.zip", "bundle.json"):
        assert list((tmp_path / "_site").rglob(name))
    assert bool(list((tmp_path / "_site").rglob("*.wasm"))) == (assets == "local")
