"""Real Chromium, and the market course served under a sub-path."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from grader.forge.drill_planter import drills_for_site
from grader.publishing.assets import installed_packages
from grader.publishing.server import serving
from grader.publishing.site_builder import build_site
from tests.browser.market import write_market
from tests.browser.playing import LAPTOP, OVERFLOW, PHONE, check, open_lesson, wait_until_idle
from tests.support.quick_workers import quick_workers  # noqa: F401

# Python's first start is slow on a busy machine.
PATIENCE_MS = 60_000
WITH_SITES_OF_THEIR_OWN = ("test_built_in_course", "test_lesson_forms", "test_republishing")
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            # Two groups, as one would outlast all other tests. Only one needs the market's site.
            is_apart = item.path.stem in WITH_SITES_OF_THEIR_OWN
            item.add_marker(pytest.mark.xdist_group("own-sites" if is_apart else "market"))


def find_chromium(playwright):
    if chosen := os.environ.get("BUGKATA_CHROMIUM"):
        return chosen
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


# Not for the session: Playwright's event loop would be in the way of other tests.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium: run `playwright install chromium`, or set BUGKATA_CHROMIUM.")
        # No test may reach another host, even if a route misses.
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        # Without a graphics card, Chromium would spend a core on imitating one.
        options = [*offline, "--disable-gpu"]
        with playwright.chromium.launch(executable_path=path, args=options) as launched:
            yield launched


@pytest.fixture(scope="package")
def market(tmp_path_factory):
    """The course's source."""
    return write_market(tmp_path_factory.mktemp("market"))


@pytest.fixture(scope="package")
def host(browser, tmp_path_factory):
    """A folder, and the address at which it is served."""
    folder = tmp_path_factory.mktemp("host")
    with serving(folder, 0) as url:
        yield folder, url


@pytest.fixture(scope="package")
def publish(host):
    """Builds a course under a sub-path of the host, and gives its address."""
    folder, url = host

    def build(course, path, assets="local", plant=drills_for_site):
        result = build_site(course, folder / path, assets, plant)
        assert not [problem for problem in result.problems if problem.severity == "error"]
        return f"{url}{path}/"

    return build


@pytest.fixture(scope="package")
def site(publish, market, _shared_context):
    """The market course's address, ending in a slash. It has been visited once."""
    address = publish(market, "market")
    # Few tests linger until the bytecode is kept, and without it each page compiles pytest anew.
    with _shared_context.new_page() as page:
        open_lesson(page, address)
        check(page)
        wait_until_idle(page)
        page.evaluate("localStorage.clear()")
    return address


@pytest.fixture(scope="package")
def _shared_context(browser):
    # A service worker would hide requests from `route`, and copy the whole site for each build.
    options = {"viewport": LAPTOP, "locale": "en-GB", "service_workers": "block"}
    with browser.new_context(**options) as shared:
        shared.set_default_timeout(PATIENCE_MS)
        yield shared


@pytest.fixture
def context(_shared_context, host):
    """Keeps Python's bytecode between tests, but no progress. Any page error fails the test."""
    errors = []

    def note(error):
        errors.append(error.error.stack or error.error.message)

    _shared_context.on("weberror", note)
    yield _shared_context
    _shared_context.remove_listener("weberror", note)
    for each in _shared_context.pages:
        each.close()
    _shared_context.unroute_all(behavior="ignoreErrors")
    with _shared_context.new_page() as blank:
        blank.goto(host[1])
        blank.evaluate("localStorage.clear()")
    assert not errors


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def audit(page):
    """Checks the page as it stands with axe: dark on a phone, then light on a laptop."""
    axe = installed_packages(development=True) / "axe-core" / "axe.min.js"

    def run():
        if not page.evaluate("'axe' in window"):
            page.add_script_tag(path=axe)
        for scheme, size in (("dark", PHONE), ("light", LAPTOP)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            assert page.evaluate(VIOLATIONS) == [], scheme
            assert page.evaluate(OVERFLOW) == 0, size

    return run
