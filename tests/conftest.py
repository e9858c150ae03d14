import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from grader.cli.app import bugkata as command
from grader.core.text.language import use_language
from grader.runner.runner import Runner
from tests.support.lessons import write_course

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A job in the background inherits Ctrl-C as ignored, and so would the commands that tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_language(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    # scripts/test.py has just verified the course, whose answer keys take minutes to work out.
    if verified := os.environ.get("BUGKATA_VERIFIED"):
        for keys in Path(verified).glob("*/keys"):
            shutil.copytree(keys, cache / keys.relative_to(verified))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BUGKATA_CACHE", str(cache))
        # An empty mirror, so that no test asks Pyodide's CDN for a package.
        patch.setenv("BUGKATA_PYODIDE_PACKAGES", str(cache / "no-packages"))
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ("LANGUAGE", "BUGKATA_LANG", "BUGKATA_RUNNER", "NO_COLOR", "COLUMNS", "LINES"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("BUGKATA_WORKSPACE", str(tmp_path / "workspace"))
    yield
    use_language("")


@pytest.fixture(scope="session")
def runner():
    with Runner() as shared:
        yield shared


@pytest.fixture
def bugkata(tmp_path, monkeypatch):
    """Runs a command in this process, and asserts its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        words = [os.fspath(argument) for argument in arguments]
        result = CliRunner().invoke(command, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if "--json" in words and result.stdout:
            result.json = json.loads(result.stdout)
        return result

    return run


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def workspace(tmp_path, course, bugkata):
    """A workspace for the market course."""
    bugkata("init", "--course", course)
    return tmp_path / "workspace"
