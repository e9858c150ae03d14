"""A track as one assignment in packs, sites, `verify` and `submit`."""

import io
import json
import zipfile

import pytest

from grader.authoring.verification import gather
from grader.core.game.events import HANDED_IN_PROGRESS
from grader.core.lessons.course import load_course
from grader.publishing.site_builder import build_site
from tests.support.lessons import SOLUTION, write_lesson, write_tree
from tests.support.quick_workers import quick_workers  # noqa: F401

TERMS = """\
due = 2999-02-08T23:59:00-05:00  # PRIVATE
late_per_day = 0.1
[weights]
stall = 2
[extensions]
PRIVATE = 2999-03-01T09:00:00Z
"""
RELEASE = "2999-02-01T09:00:00-05:00"


@pytest.fixture
def labs(course):
    """The market, on terms, and a second track that is not out yet."""
    write_lesson(course / "next/01-till", {"lesson.toml": 'title = "EARLY till"\n'})
    return write_tree(
        course,
        {
            "course.toml": 'title = "Labs"\ntracks = ["market", {id = "next", title = "EARLY"}]\n',
            "course.fr.toml": '[tracks]\nmarket.title = "Marché"\nnext.title = "EARLY"',
            "market/assignment.toml": TERMS,
            "market/03-reading/lesson.md": "See [what follows](../../next/01-till).\n",
            "next/assignment.toml": f"release = {RELEASE}\n",
        },
    )


def unzipped(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_pack_has_no_extension_and_nothing_unreleased(bugkata, labs):
    said = bugkata("pack", labs, "--out", "all.zip", "--lang", "fr").stderr
    assert "2999-02-01 09:00 UTC-05:00" in said and "next" in said
    files = unzipped("all.zip")
    assert "PRIVATE" not in str(files) and "EARLY" not in str(files)
    assert b"due = " in files["market/assignment.toml"] and b'"Labs"' in files["course.toml"]
    for early in ("next", "next/01-till"):
        refusal = bugkata("pack", labs / early, "--out", "x.zip", "--lang", "en", status=2).stderr
        assert f"--as-of {RELEASE}" in refusal
    assert "4 lessons" in bugkata("pack", labs, "--out", "all.zip", "--as-of", RELEASE).stdout
    assert "such as" in bugkata("pack", labs, "--out", "x.zip", "--as-of", "soon", status=2).stderr


def test_a_lesson_that_is_a_track_keeps_its_extensions_back(bugkata, course):
    write_lesson(course / "solo", {"assignment.toml": TERMS.replace("stall", "solo")})
    for path in (course, course / "solo"):
        bugkata("pack", path, "--out", "all.zip")
        assert "PRIVATE" not in str(unzipped("all.zip"))


def test_a_lessons_own_terms_hold_within_a_track(bugkata, labs, tmp_path):
    write_tree(labs, {"market/01-stall/assignment.toml": TERMS})
    write_tree(labs, {"market/02-stock/assignment.toml": f"release = {RELEASE}\n"})
    write_tree(labs, {"next/01-till/assignment.toml": TERMS.replace("stall", "till")})
    write_tree(labs, {"market/assignment.toml": TERMS.replace("stall", "stock")})
    write_tree(labs, {"market/01-stall/lesson.md": "See [the deadline](assignment.toml).\n"})
    for path in (labs, labs / "market"):
        assert "market/02-stock" in bugkata("pack", path, "--out", "all.zip").stderr
        files = unzipped("all.zip")
        assert "PRIVATE" not in str(files) and b"due" in files["market/01-stall/assignment.toml"]
        assert not [name for name in files if "02-stock" in name or "next" in name]
    assert "not released" in bugkata("pack", labs / "next/01-till", "--out", "x", status=2).stderr
    bugkata("init", "--course", "all.zip")
    bugkata("start", "stall")
    bugkata("submit", "market")
    built = build_site(labs, tmp_path / "site", "cdn")
    assert built.pages == 2 and not list(built.out.rglob("*.toml"))

    write_tree(labs, {"market/01-stall/assignment.toml": "due = oops"})
    for path in (labs, labs / "market", labs / "market/01-stall"):
        assert [problem.file.parent.name for problem in gather(path)[1]] == ["01-stall"]


@pytest.mark.parametrize(("command", "out"), [("update", "week.zip"), ("init", "week")])
def test_each_week_adds_to_the_workspace(bugkata, labs, tmp_path, command, out):
    bugkata("pack", labs / "market", "--out", out)
    bugkata("init", "--course", out)
    bugkata("start", "stall")
    bugkata("pack", labs / "next", "--out", out, "--as-of", RELEASE)
    assert "Removed" not in bugkata(command, "--course", out).stdout
    assert "up to date" in bugkata("update").stdout
    assert all(id in bugkata("list").stdout for id in ("stall", "till"))
    copy = load_course(tmp_path / "workspace/.bugkata/course", "fr")
    assert [track.title for track in copy.tracks] == ["Marché", "EARLY"] and not copy.warnings
    assert (copy.path / "market/assignment.toml").is_file()
    write_lesson(tmp_path / "elsewhere/other")
    bugkata("pack", "elsewhere", "--out", "other.zip")
    assert "another course" in bugkata("init", "--course", "other.zip", status=2).stderr


def test_a_site_has_nothing_unreleased(labs, tmp_path):
    built = build_site(labs, tmp_path / "site", "cdn")
    assert built.pages == 3 and "Left out until" in built.notice
    assert "when that lesson is released" in str(built.problems)
    files = {path: path.read_bytes() for path in built.out.rglob("*") if path.is_file()}
    download = unzipped(io.BytesIO(next(d for p, d in files.items() if p.match("course-*.zip"))))
    assert "market/assignment.toml" in download
    ours = {p: d for p, d in files.items() if p.suffix in (".html", ".json")} | download
    assert not [name for name, data in ours.items() if b"EARLY" in data or b"PRIVATE" in data]


@pytest.mark.parametrize("terms", ['release = "soon"', "weights.stal = 2"])
def test_faulty_terms_stop_packs_and_sites_and_fail_verify(bugkata, labs, terms):
    write_tree(labs, {"market/assignment.toml": terms})
    for command in (("pack", labs), ("pack", labs / "market"), ("site", "build", "--course", labs)):
        assert "assignment.toml:1: " in bugkata(*command, "--out", "out", status=2).stderr
    for path in (labs, labs / "market"):
        assert [problem.file.name for problem in gather(path)[1]] == ["assignment.toml"]


def test_a_track_is_handed_in_as_one_zip(bugkata, labs, tmp_path):
    bugkata("pack", labs / "market", "--out", "lab.zip")
    bugkata("init", "--course", "lab.zip")
    assert "bugkata start stall" in bugkata("submit", "market", status=2).stderr
    bugkata("start", "stall")
    (tmp_path / "workspace/stall/stall.py").write_text(SOLUTION)
    assert "bugkata submit market" in bugkata("submit", "stall").stdout
    alone = {f"stall/{name}": data for name, data in unzipped("stall.zip").items()}
    said = bugkata("submit", "market").stdout
    assert "stall  Solved!" in said and "stock  not begun" in said and "due on 2999-02-08" in said
    files = unzipped("market.zip")
    progress = json.loads(files.pop(HANDED_IN_PROGRESS))
    assert files.keys() == alone.keys() and files["stall/stall.py"] == alone["stall/stall.py"]
    assert json.loads(files[f"stall/{HANDED_IN_PROGRESS}"])["lesson"] == "stall"
    assert progress["assignment"] == "market" and "lesson" not in progress and progress["events"]
