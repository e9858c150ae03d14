import json
import sys

from grader.core.checks.preloading import import_all, libraries_to_preload
from grader.core.checks.suite import Suite
from grader.core.lessons.kinds import suite_of
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import CHECKS, write_lesson


def stall_suite(tmp_path, files):
    return suite_of(load_lesson(write_lesson(tmp_path / "stall", files)))


def test_the_page_gets_the_same_suite_and_so_the_same_jobs(tmp_path):
    files = {"lesson.toml": 'title = "T"\nforbid = ["sorted"]', "checks/logo.png": b"\x89\0"}
    suite = stall_suite(tmp_path, files)
    assert Suite.from_json(json.loads(json.dumps(suite.to_json()))) == suite
    plain, traced = (suite.job("here", suite.starter, trace=each) for each in (False, True))
    assert plain.forbid == traced.forbid == ["sorted"]
    assert (suite.timeout_for(plain), suite.timeout_for(traced)) == (2, 6)


def test_no_module_that_acts_when_imported_is_preloaded(tmp_path):
    imports = "def unused(): import this, turtle, unittest.__main__, os.path, stall, nowhere\n"
    assert stall_suite(tmp_path, {"checks/test_stall.py": CHECKS + imports}).preload == ["os.path"]


def test_what_a_package_loads_only_on_demand_is_preloaded(tmp_path, monkeypatch):
    (tmp_path / "lazy_plums.py").write_text("asked = set()\n__getattr__ = asked.add\n")
    monkeypatch.syspath_prepend(tmp_path)
    source = "from lazy_plums import (\n  Jam as J,\n  Pie,\n)\nfrom lazy_plums import Tart\nx = 1"
    import_all(libraries_to_preload([source], ["lazy_plums"]))
    assert sys.modules.pop("lazy_plums").asked >= {"Jam", "Pie", "Tart"}
