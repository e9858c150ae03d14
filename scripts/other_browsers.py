"""Plays the site in Firefox and in WebKit, which Playwright cannot drive as Debian ships them.

It needs `pip install ".[browsers]"`, and on PATH `firefox-esr` or `firefox` with `geckodriver`, or
`WebKitWebDriver`. WebKit also needs a screen, such as that of `xvfb-run`.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from grader.core.lessons.course import bundled
from grader.core.lessons.reader import load_lesson
from grader.publishing.server import serving
from grader.publishing.site_builder import build_site

LESSON = bundled("exercises") / "first-steps" / "01-juice-stand"
PATIENCE_SECONDS = 120
PASTE = """
const clipboardData = new DataTransfer();
clipboardData.setData("text/plain", arguments[1]);
const paste = Object.defineProperty(new Event("paste", { bubbles: true }), "clipboardData", {
  value: clipboardData,
});
arguments[0].dispatchEvent(paste);
"""


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on PATH. Install it, or name another browser.")


def firefox() -> Any:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # It has no business with any host but this one.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> Any:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visitor:
    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def find(self, selector: str) -> Any:
        return self._until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def part(self, name: str) -> Any:
        return self.find(f'[data-part="{name}"]')

    def expect(self, name: str, text: str) -> None:
        self._until(lambda: text in self.part(name).text, f"{text!r} in {name}")

    def check(self, code: str, verdict: str) -> None:
        editor = self.find(".cm-content")
        editor.send_keys(Keys.CONTROL, "a")
        # Typed, its lines would be indented twice.
        self.driver.execute_script(PASTE, editor, code)
        self.part("run").click()
        self.expect("status", verdict)

    def _until(self, found: Callable[[], Any], what: str) -> Any:
        return WebDriverWait(self.driver, PATIENCE_SECONDS).until(lambda _: found(), f"No {what}")


def play(visitor: Visitor, out: Path) -> None:
    solution = load_lesson(LESSON).solution["juice_stand.py"].decode()
    with serving(out, 0) as site:
        visitor.driver.get(f"{site}lessons/juice-stand/index.html")
        for loop in ("while True: pass", "import itertools; sum(itertools.repeat(0))"):
            visitor.check(f"{solution}\ndef ticket(number, name):\n    {loop}\n", "1 of 2")
            visitor.expect("results", "Timed out")
        print("  an endless loop, in Python and in C, ends in a verdict")
        visitor.check(f"{solution}# mine\n", "Solved")
        print("  the lesson is solved")
        visitor.part("open-console").click()
        visitor.expect("console", ">>>")
        visitor.find(".screen input").send_keys("cost('lemon', 21)", Keys.ENTER)
        visitor.expect("console", "42")
        print("  the console takes a line")
        visitor.driver.refresh()
        visitor.expect("total", "100 XP")
        visitor.expect("worth", "earned 100 XP")
        visitor.expect("editor", "return price * cups")
        print("  a reload keeps the XP and the draft")
        visitor.expect("offline", "works offline")
    # Firefox's driver reloads as Shift+F5 does, past the service worker.
    visitor.driver.get(f"{site}lessons/juice-stand/")
    visitor.check(solution, "Solved")
    print("  with the server gone, it is solved again")


def main() -> None:
    browsers = {"firefox": firefox, "webkit": webkit}
    if unknown := set(sys.argv[1:]) - set(browsers):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(browsers)}")
    with tempfile.TemporaryDirectory() as scratch:
        course, out = Path(scratch, "course"), Path(scratch, "site")
        shutil.copytree(LESSON, course / "track" / LESSON.name)
        (course / "course.toml").write_text('format = 1\ntitle = "Other browsers"\n')
        build_site(course, out, "local")
        for name in sys.argv[1:] or browsers:
            with browsers[name]() as driver:
                print(name, driver.capabilities["browserVersion"], flush=True)
                driver.set_window_size(1280, 800)
                play(Visitor(driver), out)


if __name__ == "__main__":
    main()
