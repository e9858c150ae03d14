"""The test script's set-up, with shell scripts standing in for the installers."""

import importlib
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"
COPY = shutil.which("cp")


class Machine:
    def __init__(self, folder):
        self.bin = folder / "bin"
        self.log = folder / "log"
        self.bin.mkdir()
        self.log.touch()
        self.install("nothing")

    def install(self, name, script=""):
        (self.bin / name).write_text(f"#!/bin/sh\necho \"{name} $*\" >> '{self.log}'\n{script}\n")
        (self.bin / name).chmod(0o755)

    def providing(self, *names):
        return "\n".join(f"'{COPY}' '{self.bin}/nothing' '{self.bin}/{name}'" for name in names)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    made = Machine(tmp_path)
    made.install("python")
    monkeypatch.setenv("PATH", str(made.bin))
    monkeypatch.delenv("BUGKATA_CHROMIUM", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    return made


@pytest.fixture
def programs(machine, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    module = importlib.import_module("programs")
    monkeypatch.setattr(module, "PYTHON", machine.bin / "python")
    monkeypatch.setattr(module, "NODE", tmp_path / "node")
    monkeypatch.setattr(module, "SITE", tmp_path)
    return module


def test_what_is_on_path_is_used(machine, programs):
    for name in ("node", "npm", "chromium", "apt-get"):
        machine.install(name)
    programs.prepare_node()
    programs.prepare_chromium()
    assert machine.log.read_text() == ""


@pytest.mark.parametrize(
    ("step", "packages", "names"),
    [
        ("prepare_node", "nodejs npm", ["node", "npm"]),
        ("prepare_chromium", "chromium", ["chromium"]),
    ],
)
def test_root_installs_with_apt_get_and_says_so(machine, programs, capsys, step, packages, names):
    machine.install("apt-get", machine.providing(*names))
    getattr(programs, step)()
    update, install = machine.log.read_text().splitlines()
    assert update.endswith("update") and install.endswith(packages)
    assert "on this machine with apt-get" in capsys.readouterr().err


@pytest.mark.parametrize("user", [0, 1000])
def test_without_apt_get_the_virtual_environment_provides(machine, programs, monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    machine.install("apt-get", "exit 100")
    programs.prepare_node()
    programs.prepare_chromium()
    log = machine.log.read_text()
    assert ("apt-get" in log) == (user == 0)
    assert "python -m nodeenv" in log and "python -m playwright install chromium" in log
    assert os.environ["PATH"].startswith(str(programs.NODE))


@pytest.mark.parametrize("step", ["prepare_node", "prepare_chromium"])
def test_a_failure_gives_the_cause_and_a_remedy(machine, programs, step):
    machine.install("python", "echo no network; exit 1")
    with pytest.raises(SystemExit, match=r"no network\s+\S+ could not be installed\..*again"):
        getattr(programs, step)()


def test_npm_ci_runs_again_only_for_a_new_lock_file(machine, programs, tmp_path):
    machine.install("npm")
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "package.json").write_text("{}")
    for lock in ("first", "first", "second"):
        (tmp_path / "package-lock.json").write_text(lock)
        programs.prepare_site_packages()
    assert machine.log.read_text().count("npm ci") == 2


@pytest.fixture
def wine(programs, tmp_path, monkeypatch):
    module = importlib.import_module("wine")
    monkeypatch.setattr(module, "WINDOWS_PYTHON", tmp_path / "windows")
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    with mock.patch.dict(os.environ):
        yield module


def test_what_windows_python_needs_is_named(machine, wine):
    with pytest.raises(SystemExit, match="needs Wine"):
        wine.prepare_wine()
    machine.install("apt-get", machine.providing("wine", "wineserver"))
    with pytest.raises(SystemExit, match="needs micromamba"):
        wine.prepare_wine()
