"""How quickly the site is built, and how quickly its pages answer in Chromium. Linux only."""

import contextlib
import itertools
import os
import shutil
import time
from collections.abc import Iterator
from unittest import mock

import psutil
from bench import Bench, run
from feedback import large_course
from playwright.sync_api import BrowserContext, Page, sync_playwright

from grader.forge.drill_planter import drills_for_site
from grader.publishing.server import serving
from grader.publishing.site_builder import build_site
from grader.runner.runner import Runner

# Presses "Run checks" as soon as it works. Times are seconds on the page's own clock, which
# starts with the navigation.
PRESS_RUN = """async () => {
  const until = (find) => new Promise((resolve) => {
    const look = () => find() && (observer.disconnect(), resolve());
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true });
    look();
  });
  await until(() => document.querySelector('[aria-label="Code"]'));
  const status = document.querySelector('.verdict[role="status"]');
  status.replaceChildren();
  const pressed = performance.now() / 1000;
  const answered = until(() => /bugs fixed|Solved|could not run/.test(status.textContent));
  document.querySelector('[data-part="run"]').click();
  const late = new Promise((resolve) => setTimeout(resolve, 60_000));
  await Promise.race([answered, late]);
  return { pressed, answered: performance.now() / 1000, verdict: status.textContent };
}"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


@contextlib.contextmanager
def browsing(bench: Bench, profile: str) -> Iterator[tuple[BrowserContext, str]]:
    """A browser with a new profile on disk, and the address of the lesson's page."""
    out = bench.root / "site"
    if not out.exists():
        bench.bugkata("site", "build", "--course", large_course(bench, 1), "--assets", "local")
        (bench.root / "_site").rename(out)
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with (
        serving(out, 0) as site,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            bench.root / profile, executable_path=chromium
        ) as browser,
    ):
        yield browser, f"{site}lessons/l0/index.html"


def press_run(page: Page) -> tuple[float, float]:
    seen = page.evaluate(PRESS_RUN)
    if not seen["verdict"].startswith("0 of 3 bugs fixed"):
        raise SystemExit(f"Not the starter's verdict: {seen['verdict']}")
    return seen["pressed"], seen["answered"]


def settle() -> None:
    """Wait for the browser to rest, since its background work would slow the yardstick."""

    def spent() -> float:
        total = 0.0
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                total += sum(child.cpu_times()[:2])
        return total

    for _ in range(40):
        before = spent()
        time.sleep(0.25)
        if abs(spent() - before) < 0.03:
            return


def first_visit(browser: BrowserContext, address: str) -> tuple[Page, float]:
    page = browser.new_page()
    page.goto(address, wait_until="commit")
    _, answered = press_run(page)
    page.wait_for_selector("html[data-python=idle]", timeout=60_000)
    settle()
    return page, answered


def text(bench: Bench) -> None:
    with browsing(bench, "reader") as (browser, address):
        held = []
        browser.route("**/vendor/pyodide*/**", lambda route: held.append(route))
        page = browser.new_page()
        page.goto(address, wait_until="commit")
        painted = page.wait_for_function(FIRST_PAINT).json_value()
        page.wait_for_load_state("domcontentloaded")
        story = page.locator(".prose .story")
        is_readable = story.is_visible() and bool(story.inner_text().strip())
        deadline = time.monotonic() + 30
        while not held and time.monotonic() < deadline:
            page.wait_for_timeout(50)
        result = f"painted at {painted:.0f} ms"
        bench.show("text, with Python's download held back", result, is_readable and bool(held))
        for route in held:
            route.abort()


def play(bench: Bench) -> None:
    with browsing(bench, "player") as (browser, address):
        page, first = first_visit(browser, address)
        edits = itertools.count()

        def warm_run() -> float:
            page.get_by_role("textbox", name="Code").press("Control+End")
            page.keyboard.insert_text(f"\nEDIT = {next(edits)}")
            pressed, answered = press_run(page)
            settle()
            return answered - pressed

        bench.faster("a warm run, from press to verdict", bench.against_pytest(warm_run, 9), 1)
        page.close()

        def return_visit() -> float:
            with browser.new_page() as tab:
                tab.goto(address, wait_until="commit")
                _, answered = press_run(tab)
            settle()
            return answered

        times = bench.against_pytest(return_visit, 5)
        bench.at_most("a return visit, from address to verdict", times, 10)
        print(f"       the first visit, with nothing kept: {first:.1f} s")


def build(bench: Bench) -> None:
    usual = os.environ["BUGKATA_CACHE"]

    def from_nothing(lessons: int) -> float:
        os.environ["BUGKATA_CACHE"] = str(bench.root / f"cache-{lessons}")
        course, out = large_course(bench, lessons), bench.root / f"site-{lessons}"
        # Copying the assets would add the same time to both, and flatter the ratio.
        return bench.bugkata("site", "build", "--course", course, "--out", out, "--assets", "cdn")

    small, large = from_nothing(50), from_nothing(500)
    bench.at_most("building 500 lessons, against 50", (large, small), 11)
    with mock.patch.object(Runner, "run", autospec=True, side_effect=Runner.run) as checks:
        started = time.perf_counter()
        result = build_site(
            large_course(bench, 500), bench.root / "site-500", "cdn", drills_for_site
        )
        elapsed = time.perf_counter() - started
    met = (checks.call_count, result.pages, result.problems) == (0, 500, [])
    bench.show("rebuilding those 500, unchanged", f"{checks.call_count} runs (0)", met, (elapsed,))
    os.environ["BUGKATA_CACHE"] = usual


if __name__ == "__main__":
    run({each.__name__: each for each in (text, play, build)})
