"""A site that is published again, behind a cache, under an open tab, and without a network."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest
from playwright.sync_api import expect

from grader.publishing.server import LastBuild, serving
from grader.publishing.site_builder import build_site
from tests.browser.conftest import PATIENCE_MS
from tests.browser.playing import (
    button,
    check,
    editor,
    module_url,
    open_lesson,
    part,
    wait_until_idle,
    write,
)
from tests.support.lessons import HALF_FIXED, SOLUTION, write_course


class Caching(SimpleHTTPRequestHandler):
    """Like a CDN: it answers an address for ever as it first did, and lets browsers do so too."""

    def do_GET(self):
        if self.server.is_down:
            return
        if self.server.ignores_queries:
            self.path = self.path.partition("?")[0]
        if self.path not in self.server.kept:
            client, self.wfile = self.wfile, BytesIO()
            super().do_GET()
            self.server.kept[self.path], self.wfile = self.wfile.getvalue(), client
        with contextlib.suppress(ConnectionError):
            self.wfile.write(self.server.kept[self.path])

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def send_head(self):
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_):
        pass


@pytest.fixture
def cdn(tmp_path):
    ThreadingHTTPServer.request_queue_size = 128
    handler = functools.partial(Caching, directory=str(tmp_path / "site"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.kept, server.is_down, server.ignores_queries = {}, False, False
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def change(course, old, new):
    for path in course.glob("market/01-stall/**/*.*"):
        path.write_text(path.read_text().replace(old, new))
        if old in path.name and path.parent.name != "checks":
            path.rename(path.with_name(path.name.replace(old, new)))


def test_a_republish_is_never_mixed_missed_or_hidden_by_the_offline_copy(browser, cdn, tmp_path):
    course = write_course(tmp_path / "course")
    build_site(course, tmp_path / "site", "local")
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(cdn.url)
        expect(part(page, "offline")).to_be_visible()

        # One visit, to the home page alone.
        cdn.is_down = True
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        open_lesson(page, cdn.url)
        assert "1 of 2" in check(page, HALF_FIXED)
        button(page, "Hint").click()
        button(page, "Buy for 20 XP").click()
        expect(part(page, "hints")).to_contain_text("Which end")
        wait_until_idle(page)

        cdn.is_down = False
        page.reload()
        write(page, SOLUTION)
        change(course, "label", "sign")
        build_site(course, tmp_path / "site", "local")
        part(page, "run").click()
        expect(page.get_by_role("status")).to_contain_text("The lesson has been updated")
        expect(part(page, "total")).to_have_text("0 XP")

        # The cache still has the former page at this address.
        button(page, "Reload").click()
        sides = part(page, "changed").locator("figure")
        expect(sides.first.locator(".lit", has_text="def label")).to_be_visible()
        expect(sides.last.locator(".lit", has_text="def sign")).to_be_visible()
        expect(page).to_have_url(f"{cdn.url}lessons/stall/index.html")
        assert check(page) != "Solved"
        button(page, "Take the new starter").click()
        expect(editor(page)).to_contain_text("def sign")
        assert check(page, SOLUTION.replace("label", "sign")) == "Solved"

        expect(part(page, "offline")).to_be_visible()
        cdn.is_down = True
        page.goto(f"{cdn.url}lessons/stall/")
        expect(part(page, "total")).to_have_text("80 XP")
        assert "def sign" in page.locator('[id="page:code"]').text_content()
        expect(part(page, "changed")).to_be_hidden()


def test_a_cache_that_ignores_queries_leaves_a_page_playable(page, cdn, tmp_path):
    build_site(write_course(tmp_path / "course"), tmp_path / "site", "local")
    (tmp_path / "site/lessons/stall/version.txt").write_text("0123456789ab")
    cdn.ignores_queries = True
    page.route("**/python/worker.js", lambda route: route.abort())
    page.goto(f"{cdn.url}lessons/stall/index.html", wait_until="commit")
    page.wait_for_selector("html[data-unobtainable]")
    ask = "async (module) => (await (await import(module)).askHost()).isReplaced"
    assert not page.evaluate(ask, module_url(page, "page.js"))
    cdn.kept.clear()
    (tmp_path / "site/lessons/stall/version.txt").write_text("ba9876543210")
    assert page.evaluate(ask, module_url(page, "page.js"))


def test_an_authors_page_follows_each_build_and_keeps_the_draft_of_a_renamed_file(page, tmp_path):
    course, out = write_course(tmp_path / "course"), tmp_path / "site"
    out.mkdir()
    page.route("**/python/worker.js", lambda route: route.abort())
    build = LastBuild()
    with serving(out, 0, build) as site:
        page.goto(f"{site}lessons/stall/index.html")
        expect(page.get_by_text("The site is being built")).to_be_visible()
        build_site(course, out, "local")
        expect(editor(page)).to_be_visible()
        write(page, "mine = 1")
        change(course, "stall", "booth")
        build_site(course, out, "local")
        expect(part(page, "changed")).to_contain_text("Your draft of stall.pymine = 1")
        expect(part(page, "changed")).to_contain_text("The new starter's booth.py")
        button(page, "Keep my draft").click()
        button(page, "stall.py").click()
        expect(editor(page)).to_have_text("mine = 1")

        build.faults = "lesson.toml:1: a <typo>"
        (out / "lessons/stall").rename(out / "aside")
        notice = page.get_by_role("alert").filter(has_text="has left this page out")
        expect(notice).to_contain_text(build.faults)
        (out / "aside").rename(out / "lessons/stall")
        expect(notice).to_have_count(0)
        build.has_failed = True
        expect(page.get_by_text("The last build failed")).to_be_visible()
