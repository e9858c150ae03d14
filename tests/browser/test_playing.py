"""A lesson's page, from the first run to the next lesson."""

import re

from playwright.sync_api import expect

from tests.browser.playing import button, check, editor, open_lesson, part, verdict, write
from tests.support.lessons import HALF_FIXED, SOLUTION


def test_a_lesson_played_through_loads_no_spoiler_before_it_is_owned(page, context, site):
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    def spoilers():
        return {url.rpartition("/")[2].partition(".")[0] for url in requested if "/earned/" in url}

    open_lesson(page, site)
    page.keyboard.press("ControlOrMeta+Enter")
    assert "0 of 2 bugs fixed" in verdict(page)
    expect(page.get_by_role("status")).to_have_count(1)
    expect(part(page, "results")).to_contain_text("assert total([2, 3]) == 5")

    button(page, "Hint").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("costs 5 XP; the lesson would then pay 95")
    button(page, "Cancel").click()
    button(page, "Solution").click()
    expect(page.get_by_role("dialog")).to_contain_text("costs 75 XP")
    page.keyboard.press("Escape")
    assert spoilers() == set()
    for url in [
        url for url in requested if re.search(r"\.(html|json)$", url) and "/data/" not in url
    ]:
        text = context.request.get(url).text()
        assert not re.search("basket|left out|slices skip|test_secret", text, re.IGNORECASE)

    button(page, "Hint").click()
    button(page, "Buy for 5 XP").click()
    expect(part(page, "hints")).to_contain_text("Try a basket of one thing.")
    expect(part(page, "worth")).to_have_text("pays 95 XP")
    assert spoilers() == {"hint-1-0"}

    assert "1 of 2 bugs fixed" in check(page, HALF_FIXED)
    expect(part(page, "fixed")).to_have_text("Bug 1: the first price is left out")
    assert spoilers() == {"hint-1-0", "bug-1"}

    assert check(page, SOLUTION) == "Solved"
    expect(part(page, "celebration")).to_contain_text("+95 XP")
    expect(part(page, "celebration")).to_contain_text("Level up!")
    expect(part(page, "debrief")).to_contain_text("Slices skip")
    assert "solution" not in spoilers()
    assert check(page) == "Solved"
    expect(part(page, "celebration")).not_to_contain_text("XP")

    page.reload()
    expect(editor(page)).to_contain_text("min(prices)")
    expect(part(page, "worth")).to_have_text("earned 95 XP")
    expect(part(page, "hints")).to_contain_text("Try a basket")
    expect(part(page, "debrief")).to_contain_text("Slices skip")
    check(page)
    page.get_by_role("link", name="Next: The stock").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The stock")
    expect(part(page, "total")).to_have_text("95 XP")


def test_several_files_marked_lines_stepping_and_the_solution(page, site):
    open_lesson(page, site, "till")
    expect(page.get_by_role("heading", level=1)).to_have_text("The till <b>&</b>")
    button(page, "tax.py").click()
    write(page, "def with_tax(cents):\n    tax = cents // 10\n    return cents + taks\n")
    button(page, "till.py").click()
    assert "0 of 1 bug fixed" in check(page)
    expect(part(page, "results").locator(".message")).to_be_in_viewport(ratio=1)
    button(page, "tax.py:3").click()
    expect(page.locator(".failing-line")).to_have_text("return cents + taks")

    button(page, "Step through").click()
    stepper = part(page, "stepper")
    lit, values = stepper.locator(".lit"), stepper.locator(".values")

    def step_to(line, direction):
        for _ in range(int(stepper.get_by_role("slider").get_attribute("max"))):
            if line not in lit.inner_text():
                button(page, direction).click()
        assert line in lit.inner_text()

    step_to("taks", "Forward")
    expect(values).to_contain_text(re.compile(r"cents\s*100\s*tax\s*10"))
    step_to("def with_tax", "Back")
    expect(values).not_to_contain_text("tax")
    button(page, "Close").click()
    expect(button(page, "Step through")).to_be_focused()

    button(page, "Hint").click()
    button(page, "Buy for 5 XP").click()
    expect(part(page, "hints")).to_contain_text("Is <img src=x onerror=alert(1)> dearer")
    button(page, "Solution").click()
    button(page, "Buy for 75 XP").click()
    expect(part(page, "solution")).to_contain_text("return cents + cents // 10")
    expect(part(page, "debrief")).to_contain_text("Tax is added.")
    write(page, "def with_tax(cents):\n    return cents + cents // 10\n")
    expect(part(page, "solution")).to_have_text("Your code is the same as the solution.")
    for name, content in (("The solution", "solution"), ("Your hints", "hints")):
        page.get_by_text(name, exact=True).click()
        expect(part(page, content)).to_be_hidden()
    assert check(page) == "Solved"
    expect(part(page, "celebration")).to_contain_text("+20 XP")
    expect(part(page, "fixed")).to_contain_text("the tax is <i>subtracted</i>")
    button(page, "Reset").click()
    expect(page.get_by_role("status")).not_to_contain_text("Solved")
    expect(part(page, "celebration")).to_be_empty()


def test_reset_can_be_undone_even_after_a_reload_and_newer_work(page, site):
    open_lesson(page, site)
    write(page, "first = 1")
    button(page, "Reset").click()
    expect(editor(page)).to_contain_text("prices[1:]")
    page.reload()
    write(page, "second = 2")
    button(page, "Undo").click()
    expect(editor(page)).to_have_text("first = 1")
    button(page, "Undo").click()
    expect(editor(page)).to_have_text("second = 2")


def test_a_chapter_runs_its_examples_and_pays_once(page, site):
    page.goto(f"{site}lessons/reading/index.html")
    output = page.locator(".output")
    button(page, "Run example").click()
    expect(output).to_contain_text("from your browser")
    expect(output.locator("samp")).to_have_text("30")
    button(page, "Edit").click()
    for code, printed in (
        ("print('<b>')\n1 / 0", re.compile(r'<b>.*"example.py", line 2.*ZeroDiv', re.DOTALL)),
        ("for n in range(9999): print(n)", "9998"),
        ("while True: pass", "Timed out"),
        ("input()", "input()"),
        ("print(6 * 7)", "42"),
    ):
        write(page, code, "Example")
        button(page, "Run example").click()
        expect(output).to_contain_text(printed)
        assert output.bounding_box()["height"] < 400
    button(page, "Restore").click()
    expect(editor(page, "Example")).to_contain_text("cents = 10 + 20")
    expect(output.locator("samp")).to_have_text("30")

    button(page, "Mark chapter complete +150 XP").dblclick()
    expect(part(page, "celebration")).to_contain_text("+150 XP")
    page.reload()
    expect(part(page, "celebration")).to_contain_text("Chapter complete")
    expect(part(page, "complete")).to_be_hidden()
    expect(part(page, "total")).to_have_text("150 XP")


def test_a_lesson_for_the_terminal_says_so(page, site):
    page.goto(f"{site}lessons/cellar/index.html")
    expect(page.get_by_text("cannot run in a browser")).to_be_visible()
    expect(page.get_by_text("bugkata start cellar").first).to_be_visible()
    expect(button(page, "Run checks")).to_have_count(0)
    expect(part(page, "solved")).to_be_hidden()
    page.route("**/download/*", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Download the course").click()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    with page.expect_download() as started:
        button(page, "Try again").click()
    assert started.value.suggested_filename.endswith(".zip")


def test_a_slip_after_a_fix_is_named_and_costs_no_hint(page, site):
    open_lesson(page, site)
    check(page, HALF_FIXED)
    check(page, HALF_FIXED.replace("    return sum", "    prices.apend(0)\n    return sum"))
    expect(part(page, "results")).to_contain_text("Your last change broke this check")
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("for bug 2")
