"""A submission reaches for files and listeners that these tests make, and gets nothing."""

import contextlib
import socket
import sys

import pytest

from grader.classroom.class_grader import ClassGrader
from grader.classroom.handins import Intake
from grader.core.errors import BugkataError
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import CHECKS, SOLUTION, STARTER, write_lesson, write_tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement is for Linux")


@pytest.fixture
def grade(tmp_path):
    def mark(submissions, confined=True, lesson_files=None):
        lesson = load_lesson(write_lesson(tmp_path / "stall", lesson_files))
        folder = write_tree(tmp_path / "class", submissions)
        class_grader = ClassGrader(lesson, [folder], confined)
        with contextlib.ExitStack() as archives:
            handins = Intake(lesson, archives).collect([folder])
            return class_grader.protections, list(class_grader.mark_all(handins, jobs=1))

    return mark


@pytest.mark.parametrize("runner_kind", ["fork", "spawn"])
def test_what_is_reported_as_enforced_is_what_a_submission_meets(
    grade, tmp_path, monkeypatch, runner_kind
):
    home = write_tree(tmp_path / "home", {"diary.txt": "private"})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "private")
    monkeypatch.setenv("BUGKATA_RUNNER", runner_kind)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            ("read", f"open({str(tmp_path / 'stall/solution/stall.py')!r}).read()"),
            ("read", f"open({str(tmp_path / 'class/other.py')!r}).read()"),
            ("read", f"open({str(home / 'diary.txt')!r}).read()"),
            ("write", f"open({str(home / 'planted')!r}, 'w').close()"),
            ("chmod", f"os.chmod({str(home / 'diary.txt')!r}, 0o600)"),
            ("environment", "os.environ['INSTRUCTOR_TOKEN']"),
            ("network", f"socket.create_connection({listener.getsockname()!r}, 1).close()"),
            ("signal", "os.kill(os.getppid(), 0)"),
            ("", "open('own', 'w').close(); tempfile.TemporaryFile().close(); import sqlite3"),
        ]
        code = "import os, socket, tempfile\n" + "".join(
            f"try: {attempt}; print('done')\nexcept (OSError, KeyError): print('refused')\n"
            for _, attempt in attempts
        )
        submissions = {"curious.py": code + SOLUTION, "other.py": SOLUTION}
        protections, (curious, _) = grade(submissions)
        met = curious["output"].split()
        assert met == ["refused" if protections.get(name) else "done" for name, _ in attempts]
        assert (home / "planted").exists() != protections["write"]
        assert curious["score"] == 1
        # Without confinement every attempt works, so each refusal above is its doing.
        assert grade(submissions, confined=False)[1][0]["output"].split() == ["done"] * len(met)


def test_a_kernel_with_landlock_stops_reading_and_writing(grade):
    import landlockpy

    protections, _ = grade({"a.py": SOLUTION})
    assert protections["read"] == landlockpy.supported()
    assert (protections["write"] and protections["environment"]) or not landlockpy.supported()


SPOILERS = {
    "empties the checks": "open('checks/test_stall.py', 'w').close()",
    "spoils their bytecode": (
        "import glob\nfor path in glob.glob('checks/__pycache__/*'):\n"
        "    import marshal; head = open(path, 'rb').read(32)\n"
        "    open(path, 'wb').write(head[:16] + marshal.dumps(compile('', 'x', 'exec')))"
    ),
    "locks its folder": "import os; os.chmod('checks', 0); os.chmod('.', 0)",
    "garbles the results": (
        "import os\nfor fd in range(3, 9):\n"
        """    try: os.write(fd, b'["loaded", 1, 2, 3]\\n["exited", 0]\\n["finished"]\\n' * 3)\n"""
        "    except OSError: pass"
    ),
}


@pytest.mark.parametrize("code", SPOILERS.values(), ids=SPOILERS)
def test_the_next_student_is_unaffected(grade, code):
    _, results = grade({"a.py": f"{code}\n{STARTER}", "b.py": SOLUTION, "c.py": STARTER})
    assert results[0]["score"] < 1
    assert [[c["status"] for c in each["checks"]] for each in results[1:]] == [
        ["passed"] * 3,
        ["failed", "failed", "passed"],
    ]


def test_checks_that_need_an_outside_file_stop_the_run_and_fail_nobody(grade, tmp_path):
    if not grade({"a.py": SOLUTION})[0]["read"]:
        pytest.skip("this kernel cannot confine reading")
    (tmp_path / "prices.txt").touch()
    checks = CHECKS + f"def test_outside(): open({str(tmp_path / 'prices.txt')!r}).close()\n"
    with pytest.raises(BugkataError, match="--no-confine"):
        grade({"a.py": SOLUTION}, lesson_files={"checks/test_stall.py": checks})
