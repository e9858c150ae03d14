import http.client
import json
import os
import socket
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pexpect
import psutil
import pytest

from grader.cli.on_change import on_each_change
from grader.core.errors import BugkataError
from grader.core.files import write_files
from grader.publishing.server import serving


def get(site, path):
    with closing(http.client.HTTPConnection(urlsplit(site).netloc, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def test_serve_stays_on_loopback_follows_edits_and_stops_on_ctrl_c(course, tmp_path):
    lesson = course.add(settings='title = "Reading"\nkind = "chapter"')
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    arguments = ["site", "serve", "--course", str(course.path), "--port", "0", "--assets", "cdn"]
    with pexpect.spawn(
        str(Path(sys.executable).with_name("bugkata")),
        arguments,
        env={**os.environ, "TMPDIR": str(scratch), "NO_COLOR": "1"},
        encoding="utf-8",
        timeout=60,
    ) as child:
        child.expect(r"http://127\.0\.0\.1:\d+/")
        site = child.after
        sockets = psutil.Process(child.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
        assert "sums are off" in get(site, "/lessons/double/")[2]

        # An edit half made is reported, and the former site stays.
        course.write("course.toml", "title = ")
        child.expect("course.toml")
        assert "sums are off" in get(site, "/lessons/double/")[2]
        child.expect("Watching")
        build = json.loads(get(site, "/last-build.json")[2])
        assert build["hasFailed"] and "course.toml" in build["faults"]
        (lesson / "lesson.md").write_text("Grace has a new story.")
        course.write("course.toml", 'format = 1\ntitle = "Mended"\n')
        child.expect("Built 1 lesson")
        child.expect("Watching")
        assert "Grace has a new story." in get(site, "/lessons/double/")[2]

        (lesson / "lesson.toml").write_text("title = ")
        child.expect("lesson.toml")
        child.expect("Watching")
        status, _, page = get(site, "/lessons/double/")
        assert status == 404 and "lesson.toml" in page and "refresh" in page

        child.sendintr()
        assert "Traceback" not in child.read()
        assert child.wait() == 0
    assert list(scratch.iterdir()) == []


def test_a_job_that_an_edit_has_upset_is_done_again_without_a_word(tmp_path, capsys):
    def job():
        if (tmp_path / "edit").exists():
            raise KeyboardInterrupt
        (tmp_path / "edit").touch()
        raise BugkataError("Build it again.")

    on_each_change(tmp_path, job)
    assert capsys.readouterr() == ("", "")


def test_a_busy_port_is_reported(course, bugkata):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        told = bugkata("site", "serve", "--course", course.path, "--port", port, status=2).stderr
    assert f"Port {port} cannot be used" in told and "--port" in told


@pytest.mark.parametrize(
    ("name", "kind", "caching"),
    [
        ("vendor/pyodide@1/pyodide.asm.wasm", "application/wasm", "max-age=86400"),
        ("vendor/pyodide@1/pyodide.mjs", "text/javascript", "max-age=86400"),
        ("service-worker.js", "text/javascript", "no-store"),
        ("lessons/python/index.html", "text/html", "no-store"),
    ],
)
def test_browsers_may_keep_only_pinned_files(tmp_path, name, kind, caching):
    with serving(tmp_path, 0) as site:
        status, headers, _ = get(site, f"/{name}")
        assert (status, headers["Cache-Control"]) == (404, "no-store")
        write_files(tmp_path, {name: b""})
        status, headers, _ = get(site, f"/{name}")
        assert (status, headers["Content-Type"], headers["Cache-Control"]) == (200, kind, caching)
