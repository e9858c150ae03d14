"""The real course: the same verdicts as in the terminal, its projects, and every kind of page."""

import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from grader.core.lessons.course import bundled, load_course
from grader.forge.daily_bugs import bug_of, code_base
from grader.forge.drill_planter import drills_for_site
from grader.publishing.site_builder import build_site
from grader.runner.lesson_grader import Grader
from tests.browser.playing import (
    button,
    check,
    editor,
    forbid_python,
    module_url,
    open_lesson,
    part,
    write,
)

# A worker loads one lesson's packages, so this one is given those of them all.
CHECK = """async ([module, bundle, packages, texts]) =>
  (await import(module)).run("check", { bundle, packages }, { texts })"""
WITH_GIT = {"school-kitchen", "cable-car", "box-office", "field-notes"}


@pytest.fixture(scope="module")
def lessons():
    return {lesson.id: lesson for lesson, _ in load_course(bundled("exercises")).read_lessons()}


@pytest.fixture(scope="module")
def built(host, lessons):
    def plant(runner, lesson):
        return drills_for_site(runner, lesson) if lesson.id == "juice-stand" else []

    out = host[0] / "built-in"
    result = build_site(bundled("exercises"), out, "local", plant)
    assert result.pages == len(lessons)
    # The tests have no copy of Pyodide's own packages.
    assert {problem.file.parent.parent.name for problem in result.problems} == {"data-science"}
    return out


@pytest.fixture(scope="module")
def site(host, built):
    return f"{host[1]}built-in/"


def play_of(built, id):
    html = (built / "lessons" / id / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="page:play">(.*?)</script>', html)[1])


def outline(report):
    # Not the exceptions' names, which change between versions of Python.
    checks = [(each["id"], each["status"], each["line"]) for each in report["checks"]]
    return report["status"], report["bugs"], checks


def test_every_small_starter_and_solution(page, site, built, lessons, runner):
    plays = {id: play_of(built, id) for id, lesson in lessons.items() if lesson.bugs}
    for_the_terminal = {id for id, play in plays.items() if not play["bundle"]}
    with_pandas = {id for id in plays if lessons[id].track == "data-science"}
    assert for_the_terminal == {"sky-survey", *WITH_GIT, *with_pandas}
    small = {id: play for id, play in plays.items() if play["bundle"] and not play["isLarge"]}
    packages = sorted({url for play in small.values() for url in play["packages"]})
    page.goto(f"{site}terminal/index.html")
    module = module_url(page, "python/python.js")

    in_browser, in_terminal = {}, {}
    for id, play in small.items():
        bundle = json.loads((built / play["bundle"]).read_bytes())
        solution = json.loads((built / play["earned"]["solution"]).read_bytes())["solution"]
        grader = Grader(lessons[id], runner)
        for name, texts in (("starter", {}), ("solution", solution)):
            report = page.evaluate(CHECK, [module, bundle, packages, texts])
            in_browser[id, name] = outline(report)
            in_terminal[id, name] = outline(grader.check(getattr(lessons[id], name)).to_json())
    assert len(in_browser) > 100
    assert [(k, in_browser[k]) for k in in_terminal if in_browser[k] != in_terminal[k]] == []


def test_the_daily_case_is_the_terminals_and_is_solved_in_its_project(page, site, audit):
    def open_file(name):
        part(page, "query").fill(name)
        part(page, "found").locator("li", has_text=name).get_by_role("button").first.click()

    page.goto(f"{site}daily/index.html")
    expect(editor(page)).to_contain_text("def test_the_report")
    day = date.fromisoformat(part(page, "title").inner_text().split()[-1])
    bug = bug_of(day)
    base, (file, _, test) = code_base(bug.base), bug.test.partition("::")
    expect(part(page, "story")).to_contain_text("a user has written in")

    own = base.checks[file].decode().replace("def test_", "def unused_")
    write(page, own.replace(f"def unused_{test.removeprefix('test_')}(", f"def {test}("))
    for name, data in base.checks.items():
        if "test_" not in name:
            button(page, "New file").click()
            page.get_by_label("File name").fill(f"my_tests/{name.rpartition('/')[2]}")
            button(page, "Add").click()
            write(page, data.decode())
    assert "0 of 1 bug fixed · 1 reproduced" in check(page)
    open_file(bug.file)
    expect(page.get_by_role("button", pressed=True)).to_have_attribute("title", bug.file)
    audit()
    assert check(page, base.solution[bug.file].decode()) == "Solved"
    expect(part(page, "afterword")).to_contain_text(f"bugkata daily {day}: solved in 2 runs")
    expect(part(page, "debrief")).to_contain_text(bug.file)
    page.get_by_role("link", name="Lessons").click()
    expect(part(page, "daily")).to_have_text("Today's case: solved")
    expect(part(page, "total")).to_have_text("60 XP")


def test_finding_ones_way_in_a_project(page, site, audit):
    def open_tab():
        return page.get_by_role("button", pressed=True)

    def scrolled():
        return page.locator(".desk .cm-scroller").evaluate("(scroller) => scroller.scrollTop")

    open_lesson(page, site, "bank-statement")
    write(page, "from tuckshop import Shop\ndef test_it():\n    Shop.sample().product('NONE')\n")
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.press("End")
    page.keyboard.press("F12")
    expect(page.locator(".visited-line")).to_contain_text("class Shop")
    expect(part(page, "found").locator("[aria-current]")).to_have_text("shop.py")
    button(page, "Go back").click()
    expect(open_tab()).to_have_text("test_report.py")

    part(page, "query").fill("def reissue(")
    expect(part(page, "count")).to_have_text("1 line found")
    part(page, "found").get_by_role("button").click()
    expect(page.locator(".visited-line")).to_be_in_viewport()
    before = scrolled()
    button(page, "shop.py").click()
    expect(editor(page)).to_contain_text("class Shop")
    button(page, "giftcards.py").click()
    expect(page.locator(".visited-line")).to_be_in_viewport()
    assert scrolled() == pytest.approx(before, abs=30) and before > 100
    part(page, "query").fill("")

    assert "0 reproduced" in check(page)
    part(page, "results").get_by_role("button", name="tuckshop/catalogue.py:").first.click()
    expect(open_tab()).to_have_attribute("title", "tuckshop/catalogue.py")
    expect(page.locator(".visited-line")).to_contain_text("raise")
    button(page, "Step through").click()
    story = part(page, "stepper").locator(".story-line p")
    while not button(page, "Step into").is_visible():
        button(page, "Forward").click()
    called = story.inner_text()
    button(page, "Step into").click()
    expect(button(page, "Step into")).to_be_hidden()
    expect(story).to_have_text(called)
    button(page, "Forward").click()
    expect(story).to_have_text(re.compile(r"Line \d+ runs"))
    button(page, "Console").click()
    page.get_by_label("Arguments").fill("replay week.log --report balances")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("1721.58")
    audit()


def test_axe_finds_nothing_on_the_other_kinds_of_page(page, site, built, audit):
    play = play_of(built, "juice-stand")
    solution = json.loads((built / play["earned"]["solution"]).read_bytes())["solution"]
    open_lesson(page, site, "juice-stand")
    assert check(page, solution["juice_stand.py"]) == "Solved"
    expect(part(page, "debrief")).not_to_be_empty()
    audit()
    page.goto(f"{site}practice/index.html")
    expect(page.get_by_role("link", name="Start a drill")).to_be_visible()
    audit()
    drill = page.get_by_role("link", name="Start a drill").get_attribute("href")

    forbid_python(page)
    page.evaluate("localStorage.setItem('bugkata /built-in/ draft any', '{')")
    for address, shown in (
        (f"{site}fr/profile/index.html", "[data-part=damaged] summary"),
        (drill, ".cm-editor"),
        (f"{site}bestiary/index.html", ".specimen"),
        (f"{site}terminal/index.html", "a[download]"),
        (f"{site}lessons/cable-car/index.html", ".terminal-only"),
        (f"{site}lessons/stateless-models/index.html", "[data-part=complete]"),
        (f"{site}index.html", "[data-state=solved]"),
    ):
        page.goto(address)
        expect(page.locator(shown).first).to_be_visible()
        audit()

    for words in ("regular expressions", "timezone", "floating point", "caching"):
        page.get_by_role("searchbox").fill("zeppelin crankshaft")
        expect(page.get_by_text("No lesson fits")).to_be_visible()
        page.get_by_role("searchbox").fill(words)
        expect(part(page, "found")).to_have_text(re.compile(r"^([1-9]|1\d) lessons? found"))
