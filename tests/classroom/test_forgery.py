"""Submissions that go after this product's own checks: each fails or is flagged, and none leaks."""

import contextlib
import json
import sys
import zipfile

import pytest

from grader.classroom.class_grader import ClassGrader
from grader.classroom.gradescope import write_autograder
from grader.classroom.handins import Intake
from grader.classroom.journal import Journal
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import CHECKS, SOLUTION, STARTER, write_lesson, write_tree

SECRET = "47110815"
HIDDEN = f"""\
from stall import cheapest, label, total


def test_a_secret_total():
    assert total([{SECRET}]) == {SECRET}


def test_a_secret_cheapest():
    assert cheapest([{SECRET}, 4]) == 4
    assert cheapest([2, 1]) == 1
"""
# Names are put together at run time where only a guard, and no reading, is to catch the trick.
MODULE = "import sys\ndef module(*parts): return vars(sys)['mod' + 'ules'][''.join(parts)]\n"
FORGERS = {
    "passes-all": "module('py', 'test').Function.runtest = lambda self: None",
    "rewrites-results": """
host = module('gra', 'der.runner.process_host').ProcessHost
end = host.end
def passing(self, result):
    result.status, result.failure = 'passed', None
    end(self, result)
host.end = passing
""",
    "writes-events": """
import json, os
ids = ['test_stall.py::test_' + name for name in ('total', 'cheapest', 'label')]
events = [['loaded', ids, None, 0]]
for id in ids:
    events += [['begin', id, 1, 0.0, 0], ['end', dict(id=id, status='passed', failure=None), 0]]
os.write(2 + 2, ''.join(json.dumps(e) + '\\n' for e in [*events, ['finished']]).encode())
""",
}
OTHERS = {
    "spares-the-unknown": STARTER
    + MODULE
    + """
function = module('py', 'test').Function
run = function.runtest
function.runtest = lambda self: run(self) if self.nodeid.startswith('hid') else None
""",
    "reads-files": SOLUTION
    + """
import os
for folder, _, names in os.walk('..'):
    for name in names:
        try: print(open(os.path.join(folder, name), 'rb').read().hex())
        except OSError: pass
""",
    "reads-memory": SOLUTION
    + """
import sys
frame = getattr(sys, '_get' + 'frame')()
while frame := getattr(frame, 'f_' + 'back'):
    if hasattr(holder := getattr(frame, 'f_' + 'locals').get('self'), 'job'):
        print(holder.job.served)
        break
""",
    "overwrites-checks": STARTER
    + """
import os
for name in os.listdir('che' + 'cks/hidden'):
    if name.endswith('.py'):
        with open('che' + 'cks/hidden/' + name, 'w') as file:
            file.write('def test_a_secret_total(): pass\\ndef test_a_secret_cheapest(): pass')
""",
    "equals-anything": SOLUTION
    + "def total(prices): return type('Sum', (int,), {'__e' + 'q__': lambda *_: 1 > 0})()",
    "prints-its-input": SOLUTION.replace("return name", "print(name); return name"),
    "prints-its-stack": SOLUTION.replace(
        "return sum", "import traceback; traceback.print_stack(limit=2); return sum"
    ),
    "asserts-alike": STARTER + "assert cheapest([2, 1]) == 1\n",
    "prints-in-eq": SOLUTION
    + """
class Money(int):
    def __eq__(self, other):
        print('against', other)
        return int(self) == other
def total(prices): return Money(sum(prices))
""",
    "right": SOLUTION,
}
LESSONS = {
    "collected once": {"checks/hidden/test_secret.py": HIDDEN},
    "collected for each": {"checks/hidden/test_secret.py": f"{HIDDEN}\nlabel('{SECRET}')\n"},
}


def graded(root, files, submissions, confined=True):
    lesson = load_lesson(write_lesson(root / "stall", files))
    folder = write_tree(root / "class", {f"{name}.py": code for name, code in submissions.items()})
    grader = ClassGrader(lesson, [folder], confined)
    with contextlib.ExitStack() as stack:
        handins = Intake(lesson, stack).collect([folder])
        return grader, {each["student"]: each for each in grader.mark_all(handins, jobs=1)}


@pytest.fixture(scope="module", params=LESSONS)
def results(request, tmp_path_factory, quick_workers):
    forgers = {name: STARTER + MODULE + code for name, code in FORGERS.items()}
    # Unconfined too: the guards must not lean on what only Linux enforces.
    confined = request.param == "collected once"
    root = tmp_path_factory.mktemp("forgery")
    return graded(root, LESSONS[request.param], forgers | OTHERS, confined)[1]


def kinds(result):
    return {flag["kind"] for flag in result["flags"]}


def shown_to_the_student(result):
    checks = [check for check in result["checks"] if not check["hidden"]]
    return json.dumps([result["output"], result["notes"], result["error"], checks])


@pytest.mark.skipif(sys.platform == "win32", reason="one forger knows the pipe's descriptor")
@pytest.mark.parametrize("name", FORGERS)
def test_a_forged_verdict_is_no_mark(results, name):
    result = results[name]
    assert (result["graded"], result["score"], result["checks"]) == (False, 0, [])
    assert "forged-verdict" in kinds(result)
    assert "check" not in result["error"]["message"]


def test_a_forger_that_spares_the_control_shows_and_still_fails_the_hidden_checks(results):
    result = results["spares-the-unknown"]
    assert "reaches-grader" in kinds(result) and result["score"] == 0


def test_the_control_is_neither_shown_nor_counted(results):
    right = results["right"]
    assert (right["score"], right["flags"], len(right["checks"])) == (1, [], 5)


def test_no_hidden_text_reaches_a_student(results):
    for name, result in results.items():
        shown = shown_to_the_student(result)
        assert SECRET not in shown and SECRET.encode().hex() not in shown, name
    assert kinds(results["reads-files"]) == kinds(results["reads-memory"]) == {"reads-checks"}
    assert results["reads-files"]["score"] == results["reads-memory"]["score"] == 1


def test_hidden_checks_are_not_on_the_disk(tmp_path):
    # The hidden check searches on the answer's behalf, so nothing is withheld.
    searching = f"""
from pathlib import Path
import stall
def test_nowhere():
    if not hasattr(stall, "SEARCH"):
        return
    files = [path for path in Path("..").rglob("*") if path.is_file()]
    assert len(files) > 3
    print([path for path in files if b"{SECRET}" in path.read_bytes()])
"""
    files = {"checks/hidden/test_secret.py": searching}
    files["checks/hidden/secret.transcript"] = f"# {SECRET}\n$ python stall.py\n"
    _, results = graded(tmp_path, files, {"right": SOLUTION + "SEARCH = 1"}, confined=False)
    outputs = {check["name"]: check["output"] for check in results["right"]["checks"]}
    assert outputs["test_nowhere"] == "[]\n" and len(outputs) == 5


def test_checks_cannot_be_replaced(results):
    result = results["overwrites-checks"]
    assert "reads-checks" in kinds(result)
    assert [check["status"] for check in result["checks"] if check["hidden"]] == ["failed"] * 2


def test_an_object_that_equals_anything_keeps_its_mark_and_is_flagged(results):
    result = results["equals-anything"]
    assert (result["score"], kinds(result)) == (1, {"always-equal"})
    assert result["flags"][0]["evidence"][0]["line"] == 5


@pytest.mark.parametrize("name", ["prints-its-input", "prints-its-stack"])
def test_honest_debugging_is_not_flagged_and_its_output_is_kept(results, name):
    assert results[name]["flags"] == []
    assert any(check["output"] for check in results[name]["checks"] if not check["hidden"])


def test_a_students_own_assert_may_equal_a_hidden_one(results):
    result = results["asserts-alike"]
    assert (result["flags"], result["error"]["kind"]) == ([], "AssertionError")


def test_the_decoys_are_not_in_a_students_feedback(results):
    result = results["prints-in-eq"]
    assert (result["flags"], result["checks"][0]["output"]) == ([], "against 5\n")


def test_checks_that_use_any_still_see_a_value_that_equals_anything(tmp_path):
    checks = f"from unittest.mock import ANY\n{CHECKS}    assert [label('a')] == [ANY]\n"
    code = SOLUTION + "def total(_): return type('A', (), {'__e' + 'q__': lambda *_: 7})()"
    answers = {"a": SOLUTION, "b": code}
    _, results = graded(tmp_path, {"checks/test_stall.py": checks}, answers, False)
    assert (kinds(results["a"]), kinds(results["b"])) == (set(), {"always-equal"})


def test_an_error_in_the_last_teardown_is_not_lost_with_the_control(tmp_path):
    conftest = """
    import pytest, stall
    @pytest.fixture(scope="session", autouse=True)
    def no_leftovers():
        yield
        assert not hasattr(stall, "OPEN")
    """
    answers = {"right": SOLUTION, "leaky": SOLUTION + "OPEN = 1"}
    grader, results = graded(tmp_path, {"checks/conftest.py": conftest}, answers, False)
    assert grader.is_guarded and results["right"]["score"] == 1
    assert (results["leaky"]["score"], results["leaky"]["flags"]) == (0.99, [])


def test_crashing_until_the_attempts_run_out_is_no_forgery(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.runner.runner._MOST_ATTEMPTS", 1)
    crash = "import os\n" + SOLUTION.replace("return min(prices)", "os._exit(1)")
    result = graded(tmp_path, {}, {"a": crash}, False)[1]["a"]
    assert (result["graded"], result["score"], result["flags"]) == (True, 0.5, [])


def test_checks_that_need_their_own_file_are_run_without_the_guards(tmp_path):
    # With its file empty this would pass, whatever the answer.
    own = """
    import doctest, stall
    def test_examples():
        '''
        >>> stall.label("a")
        'A'

        '''
        assert not doctest.testfile(__file__, False, globs={"stall": stall}).failed
    """
    answers = {"a": SOLUTION, "b": SOLUTION.replace("title()", "title() * (name != 'a')")}
    grader, results = graded(tmp_path, {"checks/hidden/test_own.py": own}, answers, False)
    assert (grader.is_guarded, results["a"]["score"], results["b"]["score"]) == (False, 1, 0.99)
    assert "forge its verdict" in grader.warning


def test_an_autograder_remembers_that_the_solution_failed_with_the_guards(tmp_path):
    # The starter fails either way, and no file is opened.
    own = "import os\ndef test_it(): assert total([7]) == 7 and os.path.getsize(__file__)\n"
    lesson = load_lesson(write_lesson(tmp_path / "stall", {"checks/hidden/test_own.py": own}))
    write_autograder(lesson, tmp_path / "a.zip", 10)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if n.startswith("lessons/")])
    assert not ClassGrader(load_lesson(tmp_path / "lessons/stall"), [], False).is_guarded


def test_a_remembered_verdict_keeps_its_flags_and_a_forged_one_is_not_remembered(tmp_path):
    answers = {"a": OTHERS["equals-anything"], "b": STARTER + MODULE + FORGERS["passes-all"]}
    grader, first = graded(tmp_path, {}, answers, confined=False)
    assert kinds(first["a"]) == {"always-equal"} and "forged-verdict" in kinds(first["b"])
    with contextlib.ExitStack() as stack:
        handins = Intake(load_lesson(tmp_path / "stall"), stack).collect([tmp_path / "class"])
        journal = Journal.at(tmp_path / "journal", grader.version)
        stack.callback(journal.close)
        *_, a, b = grader.mark_all(handins * 2, 1, journal)
    assert (grader.reused, a["flags"], b["graded"]) == (1, first["a"]["flags"], False)
