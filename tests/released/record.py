"""Plays a little with one release, and keeps all that it stored, for later releases to open.

Run it from the root of this repository, with that release's own Python:

    RELEASE/.venv/bin/python -m tests.released.record tests/released/format-N

It uses that release's command only, and never imports `grader`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.market import write_market
from tests.browser.playing import button, check, open_lesson, part, write
from tests.support.lessons import HALF_FIXED, SOLUTION

STORED = Path(__file__).with_name("format-1")
SET_ASIDE = "# set aside by a reset\n" + HALF_FIXED
DRAFT = HALF_FIXED + "# déjà 🍋\n"


def bugkata(workspace, *arguments):
    command = [Path(sys.executable).with_name("bugkata"), *arguments]
    environment = {**os.environ, "BUGKATA_WORKSPACE": str(workspace), "BUGKATA_LANG": "en"}
    done = subprocess.run(command, cwd=workspace, env=environment, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr


def record_terminal(workspace, out):
    workspace.mkdir()
    run = partial(bugkata, workspace)
    # Inside the workspace, so that it is stored by a relative path.
    run("init", "--course", write_market(workspace / "market"))
    run("check", "stall")
    run("hint", "stall", "--yes")
    (workspace / "stall/stall.py").write_text(SOLUTION)
    run("check", "stall")
    run("done", "reading")
    run("drill")
    run("start", "stock")
    (workspace / "stock/stall.py").write_text(SET_ASIDE)
    run("reset", "stock", "--yes")
    (workspace / "stock/stall.py").write_text(DRAFT, encoding="utf-8")
    run("progress", "export", out / "export.json")
    run("submit", "stall", "--out", out / "hand-in.zip")
    run("pack", "market", "--no-solutions", "--out", out / "pack.zip")
    run("start", "stock")
    shutil.make_archive(str(out / "workspace"), "zip", workspace)


def record_browser(workspace, host, out):
    bugkata(workspace, "site", "build", "--out", host / "market")
    handler = partial(SimpleHTTPRequestHandler, directory=host)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/market/"
        expect.set_options(timeout=60_000)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        open_lesson(page, site)
        button(page, "Hint").click()
        button(page, "Buy for 5 XP").click()
        expect(part(page, "hints")).to_contain_text("basket")
        check(page, SOLUTION)
        expect(part(page, "total")).to_have_text("95 XP")
        open_lesson(page, site, "stock")
        write(page, SET_ASIDE)
        button(page, "Reset").click()
        write(page, DRAFT)
        stored = page.evaluate("({ ...localStorage })")
        (out / "browser-storage.json").write_text(json.dumps(stored, indent=1) + "\n")
        server.shutdown()


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        record_terminal(Path(scratch, "workspace"), folder)
        record_browser(Path(scratch, "workspace"), Path(scratch, "host"), folder)
