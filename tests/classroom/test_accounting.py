"""Every entry of a download is graded, superseded by a named file, or listed with a reason."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.answers import find_answer
from grader.classroom.handins import Intake
from grader.classroom.items import RefusedError
from grader.core.errors import BugkataError
from grader.core.lessons.reader import load_lesson
from tests.support.archives import zipped
from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson, write_tree

PREFIXES = [
    *("", "ana/", "bo/old/", "2024_09_12_cy/", "#7/", ".git/", "__MACOSX/", "lab_3_1001_"),
    *("lab_3_1002_", "di_4_50_", "di_4_51_", "ed_LATE_5_52_", "Flo_6_assignsubmission_file/"),
    *("Flo_6_assignsubmission_file_", "Team_assignsubmission_file/"),
]
FILES = ["stall.py", "stall-1.py", "gus.py", "notes.txt", "essay.pdf", "stall.pyc", ".DS_Store"]
ENTRIES = st.builds(str.__add__, st.sampled_from(PREFIXES), st.sampled_from(FILES))


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return load_lesson(write_lesson(tmp_path_factory.mktemp("stall")))


def take_in(lesson, *paths, known_ids=()):
    intake = Intake(lesson, contextlib.ExitStack(), known_ids)
    return intake, intake.collect(paths)


@settings(max_examples=300)
@given(st.lists(ENTRIES, max_size=8, unique=True), st.booleans())
def test_no_entry_goes_unmentioned(lesson, entries, is_zip):
    # Two that are surely work, so that it is a class; each file holds its own name.
    files = {name: name for name in ["hal_8_60_stall.py", "ivy_9_61_stall.py", *entries]}
    with tempfile.TemporaryDirectory() as scratch:
        tree = {"all.zip": zipped(files)} if is_zip else files
        download = write_tree(Path(scratch, "all"), tree) / ("all.zip" if is_zip else "")
        intake, handins = take_in(lesson, download)
        passed_over = [Path(each["path"]).relative_to(download) for each in intake.passed_over()]
        mentioned = [entry for handin in handins for entry in handin.entries]
        assert len(mentioned) == len(set(mentioned))
        assert {*mentioned, *(path.parts[0] for path in passed_over)} == {
            name.partition("/")[0] for name in files
        }
        for handin in handins:
            with contextlib.suppress(RefusedError):
                answer = find_answer(lesson, handin.items)
                assert answer.files["stall.py"].decode().partition("/")[0] in handin.entries
                own = [name for name in files if name.partition("/")[0] in handin.entries]
                visible = [name for name in own if not name.endswith((".pyc", ".DS_Store"))]
                assert len(answer.chosen) + len(answer.unused) >= len(visible)


@pytest.mark.parametrize(
    "names",
    [
        ["lab_3_1001_stall.py", "lab_3_1002_stall.py", "lab_3_1003_stall.py"],
        ["2024_09_12_alice/stall.py", "2024_09_13_bob/stall.py"],
        ["week_10_12_alice/stall.py", "week_10_13_bob/stall.py"],
        ["ana_1_5_stall.py", "bo_1_6_work.py"],
        ["ana_1_5_stall.py", "ana_1_6_stall-1.py", "cy.py"],
        ["ana_1_5_stall.py", "Bo_2_assignsubmission_file/stall.py"],
    ],
)
@pytest.mark.parametrize("is_spread_by_the_shell", [False, True])
def test_names_are_an_lmss_only_if_all_fit(lesson, tmp_path, names, is_spread_by_the_shell):
    folder = write_tree(tmp_path, dict.fromkeys(names, "x = 1"))
    paths = sorted(folder.iterdir()) if is_spread_by_the_shell else [folder]
    _, handins = take_in(lesson, *paths)
    assert [(handin.system, handin.student_id) for handin in handins] == [("", "")] * len(names)


def test_two_zips_under_one_id_are_not_taken_for_two_attempts(lesson, tmp_path):
    zips = {"week_10_12_al.zip": "a", "week_10_13_bo.zip": "b"}
    write_tree(tmp_path, {name: zipped({"stall.py": code}) for name, code in zips.items()})
    (handin,) = take_in(lesson, tmp_path)[1]
    with pytest.raises(RefusedError, match=r"ambiguous.*bo\.zip.*al\.zip"):
        find_answer(lesson, handin.items)


def test_a_download_that_reads_as_one_students_is_pointed_out(lesson, tmp_path):
    write_tree(tmp_path, {"lab_3_1001_stall.py": "", "lab_3_1002_bo.py": ""})
    assert "by one student, lab (3)" in take_in(lesson, tmp_path)[0].warnings[0]


def test_answers_in_other_formats_are_other_students(lesson, tmp_path):
    write_tree(tmp_path, {"stall.py": "", "bo.py.txt": "", "cy.ipynb": ""})
    assert [each.student for each in take_in(lesson, tmp_path)[1]] == ["bo", "cy", "stall"]


@pytest.mark.parametrize(
    ("sent", "graded"),
    [
        (["al/stall.py", "al/sums.py", "al/sums copy.py"], ["sums.py"]),
        (["al/stall.py", "al/sums (1).py"], ["sums (1).py"]),
        (["al_1_5_stall.py", "al_1_6_tax.json", "al_1_7_tax-1.json"], ["tax-1.json"]),
        (["al_1_5_stall.py", "al_1_6_tax.json", "al_1_7_tax-2.json"], ["tax-2.json", "tax.json"]),
    ],
)
def test_a_copy_of_a_new_file_stands_in_only_for_one_that_it_replaces(
    lesson, tmp_path, sent, graded
):
    code = "import sums\nFILES = 'tax.json', 'tax-2.json'"
    (handin,) = take_in(lesson, write_tree(tmp_path, dict.fromkeys(sent, code)))[1]
    assert [item.name for item in find_answer(lesson, handin.items).chosen[1:]] == graded


def test_a_name_that_fits_two_ids_is_nobodys(lesson, tmp_path):
    write_tree(tmp_path, {"team_2_3143_77_stall.py": "x = 1"})
    (handin,) = take_in(lesson, tmp_path, known_ids={"2", "3143"})[1]
    assert (handin.student_id, "2, 3143" in handin.doubt) == ("", True)


def test_a_student_with_an_empty_folder_is_listed(lesson, tmp_path):
    files = {"ana/": "", "bo/.DS_Store": "", "cy/stall.py": "x = 1"}
    _, handins = take_in(lesson, write_tree(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert [handin.student for handin in handins] == ["ana", "bo", "cy"]


def test_a_lessons_numbered_files_are_no_copies_of_each_other(tmp_path):
    names = ["level.txt", "level-1.txt", "level-2.txt"]
    data = {f"{side}/{name}": "" for side in ("starter", "solution") for name in names}
    lesson = load_lesson(write_lesson(tmp_path / "stall", data))
    sent = {name: name for name in ["stall.py", "level-1-1.txt", *names]}
    (handin,) = take_in(lesson, write_tree(tmp_path, {"a.zip": zipped(sent)}) / "a.zip")[1]
    answer = find_answer(lesson, handin.items)
    assert [answer.files[name].decode() for name in names] == [names[0], "level-1-1.txt", names[2]]
    assert answer.unused == [
        {"file": "a.zip/level-1.txt", "reason": "superseded by a.zip/level-1-1.txt"}
    ]


def test_of_several_submit_zips_the_lessons_own_is_graded(bugkata, workspace, tmp_path):
    for number, (id, code) in enumerate({"stall": HALF_FIXED, "stock": SOLUTION}.items()):
        bugkata("start", id)
        write_tree(workspace, {f"{id}/stall.py": code})
        bugkata("submit", "--out", tmp_path / f"class/ana_1_{number + 5}_{id}.zip")
    (result,) = bugkata("grade", "stall", "class", "--json").json["results"]
    assert (result["score"], result["files"]) == (0.5, ["stall.zip/stall.py"])
    assert "another lesson: stock" in result["unused"][-1]["reason"]
    (alone,) = bugkata("grade", "stall", "class/ana_1_6_stock.zip", "--json").json["results"]
    assert (alone["graded"], alone["error"]["kind"]) == (False, "OtherLesson")


@pytest.mark.parametrize(
    "files",
    [
        {"stall.py": "from sums import *", "sums.py": SOLUTION},
        {"stall.py": "from lib.sums import *", "lib/sums.py": SOLUTION},
        {"stall.py": SOLUTION, "report.pdf": "", "test_mine.py": ""},
        {"stall.py": SOLUTION, "pytest.ini": "", "checks/test_stall.py": "", "try.py": ""},
    ],
)
def test_an_answer_with_company_is_one_students(bugkata, workspace, tmp_path, files):
    write_tree(tmp_path, {"ana.zip": zipped(files), **{f"bo/{n}": d for n, d in files.items()}})
    results = bugkata("grade", "stall", "ana.zip", "bo", "--json").json["results"]
    assert [(each["student"], each["score"]) for each in results] == [("ana", 1), ("bo", 1)]


def test_a_module_that_was_uploaded_again_is_found(bugkata, workspace, tmp_path):
    sent = {
        "a_1_5_stall-1.py": "from sums import *",
        "a_1_4_sums.py": "",
        "a_1_6_sums-1.py": SOLUTION,
    }
    (result,) = bugkata("grade", "stall", write_tree(tmp_path / "c", sent), "--json").json[
        "results"
    ]
    assert (result["score"], result["files"]) == (1, ["stall-1.py", "sums-1.py"])


@pytest.mark.parametrize("path", ["market/02-stock", "."])
def test_a_lesson_or_a_course_is_no_submission(lesson, course, path):
    with pytest.raises(BugkataError, match="is a lesson or a course"):
        take_in(lesson, course / path)


@pytest.mark.skipif(sys.platform == "win32", reason="sets a limit on open files")
def test_more_zips_than_may_be_open_at_once(tmp_path):
    lesson = write_lesson(tmp_path / "stall")
    zips = {f"{n}.zip": zipped({"stall.py": SOLUTION}) for n in range(150)}
    zips |= {f"group-{n}.zip": zipped({"a.py": SOLUTION, "b.py": SOLUTION}) for n in range(150)}
    command = [sys.executable, "-m", "grader", "grade", lesson, *zips, "--out", "out"]
    limited = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh", *map(os.fspath, command)]
    done = subprocess.run(limited, cwd=write_tree(tmp_path, zips), capture_output=True, text=True)
    assert "450 of 450 submissions passed" in done.stdout, done.stderr
