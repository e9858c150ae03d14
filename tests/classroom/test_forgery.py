"""Submissions that go after this product's own checks: each fails or is flagged, and none leaks."""

import contextlib
import json
import sys

import pytest

from grader.classroom.class_grader import ClassGrader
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
def test_nowhere():
    files = [path for path in Path("..").rglob("*") if path.is_file()]
    assert len(files) > 3
    print([path for path in files if b"{SECRET}" in path.read_bytes()])
"""
    files = {"checks/hidden/test_secret.py": searching}
    files["checks/hidden/secret.transcript"] = f"# {SECRET}\n$ python stall.py\n"
    _, results = graded(tmp_path, files, {"right": SOLUTION}, confined=False)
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


def test_checks_that_need_their_own_file_are_run_without_the_guards(tmp_path):
    own = f"{CHECKS}\ndef test_itself(): assert open(__file__).read()\n"
    grader, results = graded(tmp_path, {"checks/hidden/test_own.py": own}, {"a": SOLUTION}, False)
    assert (grader.is_guarded, results["a"]["score"]) == (False, 1)
    assert "forge its verdict" in grader.warning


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
