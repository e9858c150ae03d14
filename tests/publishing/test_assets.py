import json
import os
import re
import runpy
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from grader.publishing import archives
from grader.publishing.assets import CDN, gather_assets, installed_packages

ROOT = Path(__file__).parents[2]
LOCK = (ROOT / "site/package-lock.json").read_text()
MODULES = json.loads((ROOT / "site/modules.json").read_text())


def data_block(page, attribute):
    return json.loads(re.search(rf"<script [^>]*{attribute}[^>]*>(.*?)</script>", page)[1])


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """An empty cache and PATH. Call it with a shell script to stand in for npm."""
    programs = tmp_path / "programs"
    programs.mkdir()

    def replace_with(script):
        monkeypatch.setenv("PATH", str(programs))
        monkeypatch.setenv("BUGKATA_CACHE", str(tmp_path / "cache"))
        if script:
            (programs / "npm").write_text(f"#!/bin/sh\n{script}\n")
            (programs / "npm").chmod(0o755)

    return replace_with


def test_with_npm_the_site_loads_nothing_from_outside(course):
    course.add()
    assert course.build(None).notice == ""
    outside = re.compile(rb"https?://(?!www\.w3\.org/2000/svg)|[\"'(]//\w")
    assert [
        name
        for name, data in course.published().items()
        if name.endswith((".html", ".css", ".js", ".svg"))
        and not name.startswith("vendor/")
        and outside.search(data)
    ] == []
    folder = course.out / "lessons/double"
    imports = data_block(course.page(), "importmap")["imports"]
    for address in imports.values():
        source = (folder / unquote(address)).read_text(encoding="utf-8")
        assert set(re.findall(r"""^import .* from ['"](.*)['"]""", source, re.M)) <= set(imports)
    runtime = data_block(course.page(), "page:runtime")
    assert (folder / runtime["pyodide"] / "pyodide.asm.wasm").read_bytes().startswith(b"\0asm")
    assert all((course.out / address).is_file() for address in runtime["archives"])


def test_each_third_party_package_has_its_licence(course):
    course.add(settings='title = "Doubling"\nrequires = ["pydantic"]')
    assert course.build("local").problems == []
    parts = re.split(r"^(\S+)\n=+\n\n", course.published()["licences.txt"].decode(), flags=re.M)
    notices = dict(zip(parts[1::2], parts[2::2], strict=True))
    for name in (*MODULES, "pyodide", "pytest", "pluggy", "pygments", "pydantic", "pydantic-core"):
        assert re.search("licen[sc]e|copyright", notices[name], re.I), name
    assert list(course.out.glob(f"python/pydantic_core-*{archives.PLATFORM}.*.whl"))


def test_the_cdn_serves_the_same_pinned_files_with_their_hashes(course):
    course.add()
    local = gather_assets("local")
    assert "jsDelivr" in course.build("cdn").notice
    import_map = data_block(course.page(), "importmap")
    for name, address in local.modules.items():
        assert import_map["imports"][name] == address.replace("vendor/", CDN)
        assert import_map["integrity"][import_map["imports"][name]] == MODULES[name]["integrity"]
    assert not (course.out / "vendor").exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "npm was not found. Install Node.js"),
        (
            "echo 'npm warn old' >&2; echo 'npm error code ENOTFOUND' >&2; exit 1",
            "(npm error code ENOTFOUND). Check your network.",
        ),
    ],
)
def test_without_a_working_npm_the_build_says_so(course, bugkata, npm, script, cause):
    course.add()
    npm(script)
    command = ["site", "build", "--course", course.path, "--out", course.out]
    told = " ".join(bugkata(*command).stderr.split())
    assert cause in told and "jsDelivr CDN" in told
    assert data_block(course.page(), "page:runtime")["pyodide"].startswith(f"{CDN}pyodide@")
    before = course.published()
    assert cause in " ".join(bugkata(*command, "--assets", "local", status=2).stderr.split())
    assert course.published() == before


def test_npm_runs_once_and_again_only_if_the_cache_is_damaged(npm, tmp_path):
    calls = tmp_path / "calls"
    npm(f"echo ran >> '{calls}'; '{shutil.which('cp')}' -R '{installed_packages()}' .")
    first = gather_assets("local")
    assert gather_assets("local") == first
    assert calls.read_text() == "ran\n"
    (installed_packages() / "pyodide/pyodide.mjs").unlink()
    assert gather_assets("local") == first
    assert calls.read_text() == "ran\nran\n"


def test_a_cache_that_cannot_be_written_does_not_stop_the_build(course, npm):
    course.add()
    npm("exit 0")
    Path(os.environ["BUGKATA_CACHE"]).write_text("a file")
    result = course.build(None)
    assert (result.pages, result.problems) == (1, [])
    assert "Set BUGKATA_CACHE" in result.notice and "jsDelivr" in result.notice


def test_a_package_that_pip_cannot_fetch_costs_only_its_lessons(course, monkeypatch, tmp_path):
    monkeypatch.setenv("BUGKATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    course.add(settings='title = "Doubling"\nrequires = ["pydantic"]')
    course.add("basics/02-plain")
    [problem] = course.build().problems
    assert problem.severity == "warning"
    assert "pip could not fetch pydantic-core" in problem.cause
    assert "cannot run in a browser" in course.page()
    assert "Run checks" in course.page("plain")


def test_the_list_of_modules_agrees_with_the_locked_packages():
    describe = runpy.run_path(str(ROOT / "scripts/site_modules.py"))["describe_modules"]
    assert describe(installed_packages()) == MODULES, "Run: python scripts/site_modules.py"


def test_wheels_are_fetched_for_the_locked_pyodide():
    about = json.loads((installed_packages() / "pyodide/pyodide-lock.json").read_bytes())["info"]
    assert about["python"].startswith(f"{archives.PYTHON_VERSION}.")
    assert f"pyemscripten_{about['abi_version']}_{about['arch']}" == archives.PLATFORM


def test_the_lock_file_has_versions_and_hashes_but_no_download_address():
    packages = json.loads(LOCK)["packages"]
    wanted, own = json.loads((ROOT / "site/package.json").read_bytes()), packages.pop("")
    for kind in ("dependencies", "devDependencies"):
        assert own[kind] == wanted[kind]
        assert {n: packages[f"node_modules/{n}"]["version"] for n in own[kind]} == wanted[kind]
    assert [n for n, each in packages.items() if not each["integrity"].startswith("sha512-")] == []
    assert '"resolved"' not in LOCK and ".tgz" not in LOCK
