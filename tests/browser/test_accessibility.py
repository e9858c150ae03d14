"""A lesson in each state, for screen readers, keyboards, phones and browsers without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import OVERFLOW, PHONE, button, check, editor, open_lesson, part, verdict
from tests.support.lessons import HALF_FIXED, SOLUTION

# What a browser's own bars leave of a 1366x768 screen.
SHORT = {"width": 1366, "height": 650}


def tab_to(page, target, key="Tab"):
    """Every stop on the way must show that it has the focus."""
    for _ in range(40):
        page.keyboard.press(key)
        assert page.evaluate("""() => {
          const focused = document.activeElement, frame = focused.closest(".cm-editor");
          return frame
            ? getComputedStyle(frame, "::after").borderTopStyle !== "none"
            : getComputedStyle(focused).outlineStyle !== "none";
        }"""), page.evaluate("document.activeElement.cloneNode().outerHTML")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"The keyboard never reaches {target}")


def test_an_exercise_in_each_state(page, site, audit):
    open_lesson(page, site, "till")
    audit()
    check(page)
    expect(page.locator(".comparison")).to_be_visible()
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    audit()
    button(page, "Buy for 5 XP").click()
    button(page, "Step through").click()
    button(page, "Forward").click()
    expect(part(page, "hints")).to_contain_text("dearer")
    audit()
    button(page, "tax.py").click()
    assert "did not load" in check(page, "def with_tax(:\n")
    button(page, "Solution").click()
    page.get_by_role("dialog").get_by_role("button", name="Buy").click()
    expect(page.get_by_text("The solution", exact=True)).to_be_focused()
    audit()
    assert check(page, "def with_tax(cents):\n    return cents + cents // 10\n") == "Solved"
    expect(part(page, "celebration")).to_contain_text("XP")
    expect(part(page, "debrief")).to_contain_text("Tax is added")
    audit()


def test_a_lesson_is_played_by_keyboard_alone(page, site):
    keys = page.keyboard

    def answer(text):
        keys.press("ControlOrMeta+a")
        keys.insert_text(text)
        keys.press("Escape")
        tab_to(page, button(page, "Run checks"))
        keys.press("Enter")

    open_lesson(page, site)
    tab_to(page, button(page, "Run checks"))
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []
    tab_to(page, editor(page), "Shift+Tab")
    keys.press("ArrowDown")
    keys.press("Tab")
    expect(editor(page)).to_be_focused()
    answer(HALF_FIXED)
    assert "1 of 2 bugs fixed" in verdict(page)

    tab_to(page, button(page, "Hint"))
    keys.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    tab_to(page, page.get_by_role("button", name="Buy"))
    keys.press("Enter")
    expect(part(page, "hints")).to_contain_text("Bug 2")

    tab_to(page, button(page, "Step through").first)
    keys.press("Enter")
    expect(page.get_by_role("slider")).to_be_focused()
    keys.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_value("2")

    tab_to(page, editor(page), "Shift+Tab")
    answer(SOLUTION)
    onward = page.get_by_role("link", name="Next: The stock")
    expect(onward).to_be_visible()
    tab_to(page, onward)
    keys.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("The stock")


@pytest.mark.parametrize("size", [PHONE, SHORT], ids=["phone", "laptop"])
def test_the_editor_arrives_in_view_and_moves_nothing(page, site, size):
    held = []
    page.route("**/lesson/editor.js", lambda route: held.append(route))
    page.set_viewport_size(size)
    with page.expect_request("**/lesson/editor.js"):
        page.goto(f"{site}lessons/stall/index.html", wait_until="commit")
    expect(page.get_by_text("def total")).to_be_visible()
    below = page.get_by_role("heading", name="The checks it must pass")
    before = below.bounding_box()

    held[0].continue_()
    expect(editor(page)).to_be_in_viewport()
    assert below.bounding_box() == pytest.approx(before, abs=1)
    if size == SHORT:
        expect(button(page, "Run checks")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=0.99)


def test_a_lesson_is_readable_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as plain:
        page = plain.new_page()
        page.goto(site)
        page.get_by_role("link", name="The till").click()
        for text in ("The tax is taken off.", "cents - cents // 10", "bugkata start till"):
            expect(page.get_by_text(text)).to_be_visible()
        page.get_by_text("test_till.py").click()
        expect(page.get_by_text("def test_receipt")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)
        assert page.evaluate(OVERFLOW) == 0
