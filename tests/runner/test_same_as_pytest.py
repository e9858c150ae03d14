"""For ordinary suites, the verdicts are those of plain pytest."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from grader.core.lessons.reader import load_lesson
from grader.learning.editor_files import editor_files
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner
from tests.support.lessons import SOLUTION, STARTER, write_lesson, write_tree

SUITE = {
    "checks/test_stall.py": None,
    "checks/conftest.py": """
        import pytest, stall
        pytest_plugins = ["scales"]
        def pytest_addoption(parser): parser.addoption("--currency", default="EUR")
        def pytest_sessionstart(session): session.config.opened = True
        def pytest_generate_tests(metafunc):
            if "price" in metafunc.fixturenames: metafunc.parametrize("price", [0, 4])
        def pytest_collection_modifyitems(items):
            for item in items:
                if "closed" in item.name: item.add_marker(pytest.mark.skip)
        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_makereport(item):
            item.last_report = yield
            return item.last_report
        def pytest_configure(config):
            config.addinivalue_line("markers", "slow: takes long")
        @pytest.fixture(scope="session")
        def till():
            yield stall
    """,
    "checks/baskets.py": "SMALL = [2, 3]\n",
    "checks/scales.py": "import pytest\n@pytest.fixture\ndef weight(): return 7\n",
    "checks/unit/conftest.py": "import pytest\n@pytest.fixture\ndef basket(): return [5, 1]\n",
    "checks/unit/test_nested.py": """
        def test_nested_conftest(till, basket): assert till.total(basket) == 6
    """,
    "checks/package/__init__.py": "",
    "checks/package/sizes.py": "LARGE = [9, 9]\n",
    "checks/package/test_relative.py": """
        import stall
        from .sizes import LARGE
        def test_relative_import(): assert stall.total(LARGE) == 18
    """,
    "checks/test_configuration.py": """
        import datetime, pytest, stall

        def test_plugin(weight): assert stall.total([weight]) == 7
        def test_option(request): assert request.config.getoption("--currency") == "EUR"
        def test_session_start(pytestconfig): assert pytestconfig.opened
        def test_verbosity(pytestconfig):
            assert pytestconfig.getoption("verbose") == pytestconfig.get_verbosity() == 0
        def test_generated(price): assert stall.total([price]) == price
        def test_closed(): assert False
        def test_report_hook(request): assert request.node.last_report.when == "setup"
        def test_properties(record_property, record_testsuite_property):
            record_property("points", 2); record_testsuite_property("lab", 3)
        def test_cache(cache):
            assert cache.get("a/b", 0) == 0
            cache.set("a/b", 1); assert cache.get("a/b", 0) == 1
        def test_folders(tmpdir, tmp_path_factory): assert tmp_path_factory.mktemp("x") != tmpdir
        def test_import_or_skip(): pytest.importorskip("no_such_module")

        @pytest.mark.parametrize("day", [datetime.date.today().isoformat()])
        def test_dated(day): assert stall.cheapest(["9999", day]) == day

        @pytest.mark.parametrize("function", [stall.total, stall.cheapest])
        def test_learners_objects(function): assert function([4]) == 4
    """,
    "checks/data/prices.txt": "4 5 6",
    "checks/test_features.py": """
        import io, logging, pathlib, sys, unittest, warnings
        from unittest import mock
        import pytest, stall
        from baskets import SMALL

        SEEN = []

        @pytest.mark.slow
        def test_fixture_and_helper(till): assert till.total(SMALL) == 5

        @pytest.mark.parametrize("prices", [[0, 1], [1], pytest.param([], marks=pytest.mark.skip)])
        def test_parameters(prices): assert stall.total(prices) == 1

        def test_data_file():
            text = (pathlib.Path(__file__).parent / "data/prices.txt").read_text()
            assert stall.cheapest(list(map(int, text.split()))) == 4

        def test_patch():
            with mock.patch("stall.total", return_value=9): assert stall.total([]) == 9

        def test_patched_open_and_input(monkeypatch):
            monkeypatch.setattr("builtins.open", mock.mock_open(read_data="x"))
            monkeypatch.setattr(sys, "stdin", io.StringIO("3\\n"))
            assert stall.total([int(input())]) == 3

        def test_built_in_fixtures(tmp_path, capsys, caplog, recwarn):
            (tmp_path / "a").write_text("a"); print("p"); logging.warning("w"); warnings.warn("x")
            assert (capsys.readouterr().out, caplog.messages, len(recwarn)) == ("p\\n", ["w"], 1)

        def test_capfd(capfd):
            print(stall.total([1])); assert capfd.readouterr().out == "1\\n"

        def test_state_is_left(): SEEN.append(stall.total([1]))
        def test_state_is_found(): assert SEEN == [1]

        def test_exit_is_expected():
            with pytest.raises(SystemExit): sys.exit(3)

        @pytest.mark.skipif(True, reason="never")
        def test_skipif(): pass

        @pytest.mark.xfail
        def test_xfail(): assert False

        @pytest.mark.xfail(strict=True)
        def test_strict_xfail(): assert stall.total([1]) == 0

        @pytest.mark.filterwarnings("error")
        def test_warning_filter():
            if not stall.total([1]): warnings.warn("empty")

        @pytest.fixture
        def broken_setup(): assert stall.total([1])
        def test_setup(broken_setup): pass

        @pytest.fixture
        def broken_teardown():
            yield
            assert stall.total([1])
        def test_teardown(broken_teardown): pass

        def test_subtests_fixture(subtests):
            for n in (1, 0):
                with subtests.test(n=n): assert stall.total([n]) == n

        class Basket(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.prices = SMALL
            def test_equal(self): self.assertEqual(stall.cheapest(self.prices), 2)
            def test_sub(self):
                for n in (0, 1, 0):
                    with self.subTest(n=n): self.assertEqual(stall.total([n]), n)
            @unittest.skip("no")
            def test_skipped(self): pass
            @unittest.expectedFailure
            def test_expected_failure(self): self.fail()

        class TestAsync(unittest.IsolatedAsyncioTestCase):
            async def test_await(self): self.assertEqual(stall.total([1]), 1)
    """,
}


LOADED_BY_NAME = """
import importlib, json, pathlib
CASE = json.loads(pathlib.Path(__file__).with_name("case.json").read_text())
sums = importlib.import_module("sums")
total, cheapest, label = sums.total, sums.cheapest, getattr(str, CASE)
"""
ANSWERS = {
    "starter": {"stall.py": STARTER},
    "solution": {"stall.py": SOLUTION},
    "other objects": {"stall.py": f"{SOLUTION}cheapest = min\ntotal = lambda prices: sum(prices)"},
    "arguments": {
        "stall.py": f"{SOLUTION}import sys\nassert sys.argv[0] and 'fork' not in sys.argv"
    },
    "new module": {"stall.py": "from sums import *", "sums.py": STARTER, "scratch.py": "(:"},
    "new package": {
        "stall.py": "from shop import cheapest, label, total",
        "shop/__init__.py": "from .sums import (\n    cheapest,\n    label,\n    total,\n)",
        "shop/sums.py": SOLUTION,
    },
    "standard name": {
        "stall.py": "from statistics import cheapest, total",
        "statistics.py": SOLUTION,
    },
    "new data": {"stall.py": LOADED_BY_NAME, "sums.py": SOLUTION, "case.json": '"title"'},
}


def plain_pytest(lesson, answer, folder):
    write_tree(folder, {**answer, **{f"checks/{n}": d for n, d in lesson.checks.items()}})
    write_tree(folder, editor_files(lesson))
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "--junitxml=out.xml"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    verdicts = {}
    for case in ElementTree.parse(folder / "out.xml").iter("testcase"):
        tags = {child.tag for child in case}
        skipped = "skipped" if "skipped" in tags else "passed"
        verdicts[case.get("name")] = "failed" if tags & {"failure", "error"} else skipped
    return verdicts


@pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)
def test_verdicts_equal_plain_pytests(grader_for, tmp_path, answer):
    grader = grader_for(SUITE)
    report = grader.check_folder(write_tree(tmp_path / "answer", answer))
    ours = {check.id.rpartition("::")[2]: check.status for check in report.checks}
    assert ours == plain_pytest(grader.lesson, answer, tmp_path / "plain")
    assert len(ours) == 41
    assert report.passed == all(report.bugs.values()) == (STARTER not in answer.values())


def test_the_code_sees_no_command_line_arguments(grader_for):
    code = "import argparse\nargparse.ArgumentParser().parse_args()\n"
    assert grader_for().check({"stall.py": (code + SOLUTION).encode()}).passed


def test_a_new_module_is_held_to_the_lessons_rules(grader_for):
    grader = grader_for({"lesson.toml": 'title = "T"\nforbid = ["sorted"]'})
    answer = {"stall.py": b"from sums import *"}
    cheat = SOLUTION.replace("min(prices)", "sorted(prices)[0]")
    assert grader.check({**answer, "sums.py": cheat.encode()}).bugs == {1: True, 2: False}
    error = grader.check({**answer, "sums.py": b"\ndef total(:"}).error
    assert (error.kind, error.file, error.line) == ("SyntaxError", "sums.py", 2)


@pytest.mark.parametrize("name", ["random", "queue", "json", "calendar"])
def test_a_lesson_may_share_its_name_with_a_standard_module(grader_for, name):
    checks = f"""
        from unittest import mock
        from {name} import cheapest, total

        def test_total(): assert total([2, 3]) == 5
        def test_cheapest(): assert cheapest([2, 3]) == 2
        def test_patching(monkeypatch):
            import {name}
            monkeypatch.setattr("{name}.total", len)
            with mock.patch("{name}.label", str):
                assert ({name}.total, {name}.label) == (len, str)
        def test_the_library_keeps_its_own(tmp_path):
            import concurrent.futures.thread, http.cookiejar, secrets
            assert secrets.choice([1]) == 1
    """
    files = {"starter/stall.py": None, "solution/stall.py": None, "checks/test_stall.py": checks}
    grader = grader_for(files | {f"starter/{name}.py": STARTER, f"solution/{name}.py": SOLUTION})
    assert grader.check(grader.lesson.solution).passed
    assert grader.check(grader.lesson.starter).bugs == {1: False, 2: False}


def test_a_lesson_may_be_a_package_with_data(grader_for):
    files = {"starter/stall.py": None, "solution/stall.py": None}
    for side, source in (("starter", STARTER), ("solution", SOLUTION)):
        files[f"{side}/stall/__init__.py"] = "from .sums import *\nopen('stall/tax.txt').close()\n"
        files |= {f"{side}/stall/sums.py": source, f"{side}/stall/tax.txt": "20"}
    grader = grader_for(files)
    assert grader.check(grader.lesson.variants.with_bugs({2})).bugs == {1: True, 2: False}


@pytest.mark.parametrize("forking", [sys.platform == "linux", False])
@pytest.mark.usefixtures("real_workers")
def test_the_environment_changes_no_verdict_and_no_order(tmp_path, monkeypatch, forking):
    plugin = {
        "skipper.py": "raise SystemExit",
        "skipper-1.dist-info/METADATA": "Name: skipper\nVersion: 1\n",
        "skipper-1.dist-info/entry_points.txt": "[pytest11]\nskipper = skipper\n",
    }
    monkeypatch.setenv("PYTHONPATH", os.fspath(write_tree(tmp_path / "plugins", plugin)))
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k label")
    monkeypatch.setenv("PYTEST_PLUGINS", "skipper")
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    lesson = load_lesson(write_lesson(tmp_path / "stall"))
    files = {"stall.py": b"print(set('abcdefghijkl'))\n" + lesson.starter["stall.py"]}
    reports = []
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        with Runner(forking) as runner:
            reports.append(Grader(lesson, runner).check(files))
    assert [check.status for check in reports[0].checks] == ["failed", "failed", "passed"]
    assert reports[0].output == reports[1].output != ""


def test_a_forbidden_name_is_found_in_a_module_that_is_imported_late(grader_for):
    grader = grader_for({"lesson.toml": 'title = "The stall"\nforbid = ["sorted"]\n'})
    late = f"{SOLUTION}def unused():\n    import sums\n".encode()
    report = grader.check({"stall.py": late, "sums.py": b"order = sorted"})
    assert "sums.py:1" in report.failures[0].failure.message
