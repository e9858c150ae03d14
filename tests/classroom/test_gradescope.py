import json
import os
import shutil
import subprocess
import sys
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.classroom.gradescope_metadata import Metadata
from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson, write_tree

HIDDEN = {"checks/hidden/test_more.py": "def test_secret(): assert cheapest([41, 42]) == 41\n"}


@pytest.mark.skipif(sys.platform == "win32", reason="runs the shell scripts")
def test_the_zip_sets_itself_up_and_grades(bugkata, tmp_path):
    bugkata("gradescope", write_lesson(tmp_path / "stall", HIDDEN), "--points", "10")
    root = tmp_path / "autograder"
    with zipfile.ZipFile("stall-autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert not [name for name in archive.namelist() if "solution/" in name]
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", root / "source/setup.sh"], check=True, env={**os.environ, "PATH": path})

    def graded(files):
        shutil.rmtree(root / "submission", ignore_errors=True)
        write_tree(root / "submission", files)
        subprocess.run(["bash", root / "run_autograder"], check=True)
        return json.loads((root / "results/results.json").read_bytes())

    half = graded({"Stall (1).py": HALF_FIXED})
    assert (half["score"], half["output_format"]) == (5, "text")
    assert half["output"].startswith("1 of 2 bugs fixed: 50%\nHidden checks passed: 0 of 1.\nNext:")
    assert [(t["score"], t["max_score"]) for t in half["tests"][:2]] == [(5, 5), (0, 5)]
    assert {test["output_format"] for test in half["tests"]} == {"text"}
    shown = json.dumps([test for test in half["tests"] if test["visibility"] != "hidden"])
    assert "assert 3 == 2" in shown
    assert not any(secret in shown for secret in ("secret", "41", "dearest"))
    assert graded({"stall.py": SOLUTION})["score"] == 10
    assert "essay.pdf" in graded({"essay.pdf": "%PDF"})["output"]


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.skipif(not shutil.which("micromamba"), reason="gets Python 3.10 with micromamba")
def test_an_image_with_only_python_3_10_gets_a_newer_one(bugkata, tmp_path):
    old, programs, root = tmp_path / "old", tmp_path / "bin", tmp_path / "autograder"
    create = ["micromamba", "create", "-qy", "-p", old, "-c", "conda-forge", "python=3.10"]
    subprocess.run(create, check=True)
    programs.mkdir()
    (programs / "python3").symlink_to(old / "bin/python3")
    for name in ("bash", "dirname", "mkdir", "mktemp", "rm"):
        (programs / name).symlink_to(shutil.which(name))
    bugkata("gradescope", write_lesson(tmp_path / "stall"), "--points", "10")
    shutil.unpack_archive("stall-autograder.zip", root / "source")
    write_tree(root / "submission", {"stall.py": SOLUTION})

    image = {**os.environ, "PATH": str(programs)}
    for script in ("setup.sh", "run_autograder"):
        subprocess.run(["bash", root / "source" / script], check=True, env=image)
    assert json.loads((root / "results/results.json").read_bytes())["score"] == 10


@pytest.mark.parametrize(("sid", "day"), [("77", 8), ("3143", 12), ("", 12)])
def test_digits_before_an_at_sign_take_no_other_students_extension(sid, day):
    due, later = (datetime(2027, 2, each, tzinfo=UTC) for each in (8, 12))
    assert Metadata(students=[[sid, "3143@x.org"]]).deadline(due, {"3143": later}).day == day
