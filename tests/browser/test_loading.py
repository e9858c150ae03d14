"""Where Python and the editor come from, and what happens when they do not."""

import re

import pytest
from playwright.sync_api import expect

from grader.publishing.assets import CDN, installed_packages
from tests.browser.playing import button, check, editor, open_lesson, part, verdict, wait_until_idle
from tests.support.lessons import SOLUTION

DAMAGE_BYTECODE = """async () => {
  const cache = await caches.open("bugkata-bytecode");
  const kept = (await cache.keys()).filter(({ url }) => url.includes("/python/pytest-"));
  for (const request of kept) await cache.put(request, new Response("damaged"));
  return kept.length;
}"""
START_OF_BYTECODE = """async () => {
  const cache = await caches.open("bugkata-bytecode");
  const kept = (await cache.keys()).filter(({ url }) => url.includes("/python/pytest-"));
  const texts = await Promise.all(kept.map(async (each) => (await cache.match(each)).text()));
  return texts.map((text) => text.slice(0, 2));
}"""


@pytest.mark.parametrize(
    "file", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
)
def test_python_that_fails_to_load_says_so_and_can_be_retried(page, context, site, file):
    context.route(f"**/{file}", lambda route: route.fulfill(status=503))
    open_lesson(page, site)
    button(page, "Run checks").click()
    expect(page.get_by_role("status")).to_have_text("The checks could not run.")
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded")
    context.unroute_all()
    button(page, "Try again").click()
    assert "0 of 2" in verdict(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_damaged_bytecode_is_dropped(page, site):
    open_lesson(page, site)
    wait_until_idle(page)
    assert page.evaluate(DAMAGE_BYTECODE)
    page.reload()
    button(page, "Try again").click()
    assert "0 of 2" in check(page)
    wait_until_idle(page)
    assert page.evaluate(START_OF_BYTECODE) == ["PK"]


def test_an_editor_that_fails_to_load_leaves_the_listing_and_a_retry(page, site):
    page.route("**/vendor/@codemirror/view*/**", lambda route: route.abort())
    page.goto(f"{site}lessons/stall/index.html")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    expect(page.get_by_text("sum(prices[1:])")).to_be_visible()
    page.unroute_all()
    button(page, "Try again").click()
    expect(editor(page)).to_be_visible()


def test_a_hint_that_does_not_arrive_costs_nothing(page, site):
    page.route("**/earned/hint-*", lambda route: route.abort())
    open_lesson(page, site)
    button(page, "Hint").click()
    button(page, "Buy for 5 XP").click()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    check(page, SOLUTION)
    expect(part(page, "total")).to_have_text("100 XP")


def test_the_site_plays_from_the_cdn(page, context, publish, market):
    site, packages, served = publish(market, "cdn", "cdn"), installed_packages(), set()

    def answer(route):
        name, path = re.fullmatch(r"(.+)@[^/]+/(.+)", route.request.url.removeprefix(CDN)).groups()
        served.add(name)
        kind = "application/wasm" if path.endswith(".wasm") else "text/javascript"
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(path=packages / name / path, content_type=kind, headers=headers)

    context.route(f"{CDN}**", answer)
    open_lesson(page, site)
    assert check(page, SOLUTION) == "Solved"
    assert {"pyodide", "@codemirror/view"} <= served
