import json
import os
import re
import shutil
import subprocess
import textwrap
from importlib import metadata

import pytest

from grader.authoring.workflow import add_workflow, installed_from, workflow_text
from grader.core.lessons.course import load_course
from tests.support.lessons import write_tree

URL = "https://example.org/us/bugkata"
GIT = {"vcs_info": {"vcs": "git", "commit_id": "0a1b", "requested_revision": "main"}}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves an installer's record of where bugkata came from."""

    def install(record):
        write_tree(tmp_path / "info", {"direct_url.json": json.dumps(record)})
        found, usual = metadata.PathDistribution(tmp_path / "info"), metadata.distribution
        monkeypatch.setattr(
            metadata, "distribution", lambda name: found if name == "bugkata" else usual(name)
        )

    return install


@pytest.mark.parametrize(
    ("record", "source"),
    [
        ({"url": URL, **GIT}, f"git+{URL}@0a1b"),
        ({"url": URL, "subdirectory": "a/b", **GIT}, f"git+{URL}@0a1b#subdirectory=a/b"),
        ({"url": f"{URL}/v1.zip", "archive_info": {}}, f"{URL}/v1.zip"),
        ({"url": "file:///home/jo/bugkata", "dir_info": {}}, None),
        ({"url": "file:///home/jo/bugkata", **GIT}, None),
        ({"url": "https://jo:word@example.org/bugkata", **GIT}, None),
        ({"url": "ssh://git@example.org/bugkata", **GIT}, None),
        ({"url": f"{URL}.zip?token=word", "archive_info": {}}, None),
        ({"url": "https://10.0.0.7/bugkata", **GIT}, None),
        ({"url": "https://git.school.lan/bugkata", **GIT}, None),
        ({"url": URL, "subdirectory": "it's", **GIT}, None),
        ({"url": URL, "vcs_info": None}, None),
        ([], None),
    ],
)
def test_only_a_public_source_is_written_down(install, record, source):
    install(record)
    assert installed_from() == source


@pytest.mark.parametrize(
    ("record", "advice", "value"),
    [
        ({"url": URL, **GIT}, "It installs", f"vars.BUGKATA_SOURCE || 'git+{URL}@0a1b'"),
        ({}, "not on PyPI", "vars.BUGKATA_SOURCE"),
    ],
)
def test_a_new_course_has_a_workflow(bugkata, tmp_path, install, record, advice, value):
    install(record)
    assert advice in bugkata("new", "course", "c").stdout
    text = (tmp_path / "c/.github/workflows/bugkata.yml").read_text()
    assert f"{{{{ {value} }}}}" in text and "deploy-pages" in text
    assert [track.id for track in load_course(tmp_path / "c").tracks] == ["basics"]
    bugkata("new", "course", "d", "--no-workflow")
    assert not (tmp_path / "d/.github").exists()


def test_courses_in_a_repository_share_its_workflows_and_its_one_site(tmp_path):
    write_tree(tmp_path, {".git/HEAD": "", ".github/workflows/bugkata-a-b.yml": "mine"})
    first, second = add_workflow(tmp_path / "a/b"), add_workflow(tmp_path / "c")
    assert first.path == tmp_path.resolve() / ".github/workflows/bugkata-a-b-2.yml"
    assert (tmp_path / ".github/workflows/bugkata-a-b.yml").read_text() == "mine"
    assert 'path: "a/b/_site"' in first.path.read_text()
    assert second.rival == first.path and "pages" not in second.path.read_text()
    again = add_workflow(tmp_path / "c")
    assert (again.path, again.is_new) == (second.path, False)


def test_a_workflow_that_cannot_be_written_leaves_the_course(bugkata, tmp_path):
    write_tree(tmp_path, {"c/.github": "a file"})
    assert "The course is made" in bugkata("new", "course", "c", status=2).stderr
    assert load_course(tmp_path / "c").folders


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("value", "status"), [("", 1), ("bugkata", 1), (f"git+{URL}", 0), ("./b.whl", 0)]
)
def test_the_first_step_lets_no_bare_name_through_to_pip(value, status):
    text = workflow_text(".", "bugkata", None, publishes=True)
    script = textwrap.dedent(re.search(r"run: \|\n(.*?esac)", text, re.DOTALL)[1])
    variables = {**os.environ, "BUGKATA_SOURCE": value}
    done = subprocess.run(["bash", "-ec", script], env=variables, capture_output=True, text=True)
    assert (done.returncode, "Variables, set it" in done.stdout) == (status, bool(status))
