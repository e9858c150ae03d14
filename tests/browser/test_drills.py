"""Drills, and the bestiary."""

import json

from playwright.sync_api import expect

from tests.browser.playing import button, check, editor, forbid_python, open_lesson, part, store
from tests.support.events import event
from tests.support.lessons import HALF_FIXED, SOLUTION


def test_a_drill_from_the_offer_to_the_next(page, site):
    page.goto(f"{site}practice/index.html")
    expect(page.get_by_role("status")).to_contain_text("Solve a lesson first")
    expect(page.get_by_text("Drills pay at most 60 XP a day")).to_be_visible()
    open_lesson(page, site)
    assert check(page, HALF_FIXED).startswith("1 of 2 bugs fixed")
    expect(part(page, "outcome")).to_contain_text(
        "New card in your bestiary: off by one in a slice"
    )
    assert check(page, SOLUTION) == "Solved"

    page.route("**/data/drills.*", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Practice").click()
    button(page, "Try again").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("link", name="Start a drill").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Drill: The stall")
    unrun = page.url
    page.get_by_role("link", name="Another drill").click()
    page.wait_for_url(lambda url: "?id=" in url and url != unrun)

    expect(editor(page)).to_be_visible()
    assert check(page).startswith("0 of 1 bug fixed")
    button(page, "Hint").click()
    button(page, "Buy for 2 XP").click()
    expect(part(page, "hints")).to_contain_text("stall.py")
    assert check(page, SOLUTION) == "Solved"
    expect(part(page, "total")).to_have_text("113 XP")
    expect(part(page, "afterword")).to_contain_text("the same code as in your solved lesson")

    forbid_python(page)
    page.get_by_role("link", name="Bestiary").click()
    expect(part(page, "cards").get_by_role("heading", name="off by one in a slice")).to_be_visible()

    page.evaluate("localStorage.clear()")
    page.goto(unrun)
    expect(page.get_by_role("link", name="Solve that lesson first.")).to_be_visible()
    assert "def total" not in page.content()
    page.goto(f"{site}drill/index.html?id=drill-gone")
    expect(part(page, "story")).to_contain_text("no such drill")


def test_the_cap_is_explained_where_it_cuts_the_pay(page, site, host):
    (index,) = (host[0] / "market/data").glob("drills.*.json")
    drill = next(d for d in json.loads(index.read_bytes())["planted"] if d["source"] == "stall")
    page.goto(f"{site}index.html")
    today = page.evaluate("new Date().toLocaleDateString('sv') + 'T00:00:01+00:00'")
    earlier = event("solved", "drill-stock-000000", xp=55, pattern="wrong-operator")
    for each in (event("solved"), earlier | {"id": "earlier", "at": today}):
        store(page, f"event {each['id']}", json.dumps(each))
    page.goto(f"{site}drill/index.html?id={drill['id']}")
    expect(part(page, "cap")).to_contain_text("this one pays 5 XP in place of 15")
    expect(part(page, "worth")).to_have_text("pays 5 XP")
