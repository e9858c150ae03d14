"""A submission reaches for files and listeners that these tests make, and gets nothing."""

import contextlib
import ctypes
import socket
import subprocess
import sys

import pytest

from grader.classroom.class_grader import ClassGrader
from grader.classroom.handins import Intake
from grader.core.errors import BugkataError
from grader.core.lessons.reader import load_lesson
from tests.support.lessons import CHECKS, SOLUTION, STARTER, write_lesson, write_tree

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="confinement is for Linux"),
    pytest.mark.usefixtures("real_workers"),
]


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


def landlock_version():
    """The kernel's own answer, or 0 if it has no Landlock."""
    create_ruleset, ask_for_version = 444, 1
    return max(0, ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_for_version))


NAMESPACES = """
import ctypes, os, pathlib, sys
user, new_users_mounts_and_network = os.getuid(), 0x50020000
libc = ctypes.CDLL(None)
assert libc.unshare(new_users_mounts_and_network) == 0
pathlib.Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
private, recursive = 0x40000, 0x4000
assert libc.mount(None, b"/", None, private | recursive, None) == 0
"""


@pytest.fixture(scope="module")
def must_be_blocked():
    """What this kernel is able to stop. It is asked directly, and not through bugkata."""
    landlock = landlock_version()
    probe = subprocess.run([sys.executable, "-c", NAMESPACES], capture_output=True)
    has_namespaces = probe.returncode == 0
    able = {
        "environment": landlock >= 1,
        "read": landlock >= 1,
        "write": landlock >= 3 or (landlock >= 1 and has_namespaces),
        "chmod": landlock >= 1 and has_namespaces,
        "network": has_namespaces,
        "signal": landlock >= 6,
    }
    return {name for name, is_able in able.items() if is_able}


@pytest.mark.parametrize("runner_kind", ["fork", "spawn"])
def test_a_submission_is_kept_from_all_that_the_kernel_can_stop(
    grade, tmp_path, monkeypatch, runner_kind, must_be_blocked
):
    home = write_tree(tmp_path / "home", {"diary.txt": "private"})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "private")
    monkeypatch.setenv("BUGKATA_RUNNER", runner_kind)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as mailbox,
    ):
        mailbox.bind(("127.0.0.1", 0))
        mailbox_address = mailbox.getsockname()
        attempts = [
            ("read", f"open({str(tmp_path / 'stall/solution/stall.py')!r}).read()"),
            ("read", f"open({str(tmp_path / 'class/other.py')!r}).read()"),
            ("read", f"open({str(home / 'diary.txt')!r}).read()"),
            ("write", f"open({str(home / 'planted')!r}, 'w').close()"),
            ("chmod", f"os.chmod({str(home / 'diary.txt')!r}, 0o600)"),
            ("environment", "os.environ['INSTRUCTOR_TOKEN']"),
            ("network", f"socket.create_connection({listener.getsockname()!r}, 1).close()"),
            ("network", f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {mailbox_address})"),
            ("signal", "os.kill(os.getppid(), 0)"),
            (
                "own work",
                "open('own', 'w').close(); tempfile.TemporaryFile().close(); import sqlite3",
            ),
        ]
        code = "import os, socket, tempfile\n" + "".join(
            f"try: {attempt}; print('done')\nexcept (OSError, KeyError): print('refused')\n"
            for _, attempt in attempts
        )
        submissions = {"curious.py": code + SOLUTION, "other.py": SOLUTION}
        protections, (curious, _) = grade(submissions)
        met = curious["output"].split()
        done = {name for (name, _), outcome in zip(attempts, met, strict=True) if outcome == "done"}
        # The token is withheld on any kernel, and the submission's own folder is always open to it.
        assert done.isdisjoint({"environment", *must_be_blocked}) and "own work" in done
        assert (home / "planted").exists() == ("write" in done)
        # What the instructor is told: all that must hold, and nothing that did not.
        reported = {name for name, holds in protections.items() if holds}
        assert reported >= must_be_blocked and reported.isdisjoint(done)
        assert curious["score"] == 1
        # Without confinement every attempt works, so each refusal above is its doing.
        assert grade(submissions, confined=False)[1][0]["output"].split() == ["done"] * len(met)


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


def test_checks_that_need_an_outside_file_stop_the_run_and_fail_nobody(
    grade, tmp_path, must_be_blocked
):
    if "read" not in must_be_blocked:
        pytest.skip("this kernel cannot confine reading")
    (tmp_path / "prices.txt").touch()
    checks = CHECKS + f"def test_outside(): open({str(tmp_path / 'prices.txt')!r}).close()\n"
    with pytest.raises(BugkataError, match="--no-confine"):
        grade({"a.py": SOLUTION}, lesson_files={"checks/test_stall.py": checks})
