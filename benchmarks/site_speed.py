"""How quickly the site is built, and how quickly its pages answer in Chromium. Linux only."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
from bench import BUGKATA, Bench, run, timed
from feedback import large_course
from playwright.sync_api import BrowserContext, Page, sync_playwright

from grader.core.files import write_files
from grader.core.lessons.course import bundled, load_course
from grader.core.lessons.lesson import Lesson
from grader.publishing.server import serving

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
  const answered = until(() => /bugs? fixed|Solved|could not run/.test(status.textContent));
  document.querySelector('[data-part="run"]').click();
  const late = new Promise((resolve) => setTimeout(resolve, 60_000));
  await Promise.race([answered, late]);
  return { pressed, answered: performance.now() / 1000, verdict: status.textContent };
}"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


@contextlib.contextmanager
def browser_for(bench: Bench, profile: str) -> Iterator[BrowserContext]:
    """With a new profile on disk."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            bench.root / profile, executable_path=chromium, args=offline
        ) as browser,
    ):
        yield browser


@contextlib.contextmanager
def browsing(bench: Bench, profile: str) -> Iterator[tuple[BrowserContext, str]]:
    """A browser, and the address of the lesson's page."""
    out = bench.root / "site"
    if not out.exists():
        bench.bugkata("site", "build", "--course", large_course(bench, 1), "--assets", "local")
        (bench.root / "_site").rename(out)
    with serving(out, 0) as site, browser_for(bench, profile) as browser:
        yield browser, f"{site}lessons/l0/index.html"


def press_run(page: Page, verdict: str = "0 of ") -> tuple[float, float]:
    seen = page.evaluate(PRESS_RUN)
    if not seen["verdict"].startswith(verdict) or "did not load" in seen["verdict"]:
        raise SystemExit(f"Not the verdict that was expected: {seen['verdict']}")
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
        # It would fetch Python out of sight of the route below.
        browser.route("**/service-worker.js", lambda route: route.abort())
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

    def built(lessons: int) -> float:
        os.environ["BUGKATA_CACHE"] = str(bench.root / f"cache-{lessons}")
        course, out = large_course(bench, lessons), bench.root / f"site-{lessons}"
        # Copying the assets would add the same time to both, and flatter the ratio.
        return bench.bugkata("site", "build", "--course", course, "--out", out, "--assets", "cdn")

    small, large = built(50), built(500)
    bench.at_most("building 500 lessons, against 50", (large, small), 11)
    bench.at_most("rebuilding those 500, unchanged", (built(500), large), 0.15)
    follow_an_edit(bench, large_course(bench, 500))
    os.environ["BUGKATA_CACHE"] = usual


def follow_an_edit(bench: Bench, course: Path) -> None:
    command = [BUGKATA, "site", "serve", "--course", str(course), "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        browser_for(bench, "author") as browser,
    ):
        try:
            site = next(
                found[0] for line in server.stdout or () if (found := re.search(r"http\S+", line))
            )
            page = browser.new_page()
            page.goto(f"{site}lessons/l0/index.html")
            page.wait_for_selector("html[data-python=idle]", timeout=60_000)
            settle()
            started = time.perf_counter()
            (course / "track-0/0-l0/lesson.md").write_text("A new story.")
            page.get_by_text("A new story.").wait_for(timeout=120_000)
            elapsed = time.perf_counter() - started
            bench.show("one of the 500 edited, under site serve", "shown unasked", True, (elapsed,))
        finally:
            server.send_signal(signal.SIGINT)


def project(bench: Bench) -> None:
    """The first case of each code base, against a cold pytest on the checks that judge it."""
    course, out = bench.root / "projects", bench.root / "projects-site"
    for track in ("web-shop", "job-queue", "spreadsheet"):
        source = bundled("exercises") / track
        for folder in (source / "project", min(source.glob("01-*"))):
            shutil.copytree(folder, course / track / folder.name)
    (course / "course.toml").write_text('format = 1\ntitle = "Projects"\n')
    bench.bugkata("site", "build", "--course", course, "--out", out, "--assets", "local")
    with serving(out, 0) as site, browser_for(bench, "detective") as browser:
        for lesson, _ in load_course(course).read_lessons():
            with browser.new_page() as page:
                page.goto(f"{site}lessons/{lesson.id}/index.html")
                _time_a_case(bench, page, lesson)


def _time_a_case(bench: Bench, page: Page, lesson: Lesson) -> None:
    file = next(name for name, data in lesson.solution.items() if data != lesson.starter[name])
    folder, edits = bench.root / lesson.id, itertools.count()
    write_files(folder, {**lesson.starter, **lesson.checks})
    editor = page.get_by_role("textbox", name="Code")

    def cold_pytest() -> float:
        return timed([sys.executable, "-m", "pytest", "-q", "--tb=no"], folder, status=1)

    def warm_run(code: bytes, verdict: str) -> float:
        editor.press("Control+a")
        page.keyboard.insert_text(f"{code.decode()}EDIT = {next(edits)}\n")
        pressed, answered = press_run(page, verdict)
        settle()
        return answered - pressed

    warm_run(f"import {min(lesson.entry_modules.values())}\ndef test_it(): pass\n".encode(), "0 of")
    page.get_by_label("Search in all files").fill(file)
    page.locator(".matches li", has_text=file).get_by_role("button").first.click()
    page.wait_for_selector("html[data-python=idle]", timeout=60_000)
    cold_pytest()
    for name, code, verdict in (
        ("the bug still there", lesson.starter[file], "0 of"),
        ("the bug fixed", lesson.solution[file], "1 of"),
    ):
        warm_run(code, verdict)
        ours, theirs = zip(
            *[(warm_run(code, verdict), cold_pytest()) for _ in range(5)], strict=True
        )
        if code == lesson.starter[file]:
            bench.at_most(f"{lesson.track}: a warm run, {name}", (median(ours), median(theirs)), 1)
        else:
            print(
                f"       with {name}, and so every check run: {median(ours) / median(theirs):.1f}x"
            )


def around(bench: Bench) -> None:
    with browsing(bench, "returner") as (browser, address):
        page, _ = first_visit(browser, address)
        for name, shown in (
            ("index.html", "[data-state=started]"),
            ("profile/index.html", ".figure"),
        ):
            page.goto(f"{address.partition('lessons/')[0]}{name}", wait_until="commit")
            page.wait_for_selector(shown)
            elapsed = page.evaluate("performance.now() / 1000")
            settle()
            bench.show(
                f"progress on {name}",
                f"{len(page.workers)} Pythons (0)",
                not page.workers,
                (elapsed,),
            )


if __name__ == "__main__":
    run({each.__name__: each for each in (text, play, around, project, build)})
