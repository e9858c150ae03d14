"""The class report, as an instructor sorts it, prints it and reads it on a phone."""

from playwright.sync_api import expect

from tests.support.lessons import HALF_FIXED, SOLUTION, write_lesson, write_tree

SHARED = "# the pelican counts every price twice on a tuesday\n"
LINES_OF = """(labels) => labels.map((label) => {
  const range = new Range();
  range.selectNodeContents(label);
  return range.getClientRects().length;
})"""


def test_the_report_sorts_prints_and_fits_a_phone(page, bugkata, tmp_path):
    answers = {"ana.py": SOLUTION + SHARED, "bo.py": "def (", "cy.py": HALF_FIXED + SHARED}
    handed_in = write_tree(tmp_path / "class", answers)
    bugkata("grade", write_lesson(tmp_path / "stall"), handed_in, "--out", tmp_path / "out")
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto((tmp_path / "out/report.html").as_uri())
    names = page.locator(".students tbody th")

    for order in (["bo", "cy", "ana"], ["ana", "cy", "bo"]):
        page.get_by_role("button", name="Mark").click()
        expect(names).to_have_text(order)
    page.locator(".students summary").first.click()
    row = page.locator(".students tbody").first
    expect(row.locator("del").first).to_have_text("-    return sum(prices[1:])")
    expect(row.get_by_role("link", name="cy")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert set(page.locator(".histogram span").evaluate_all(LINES_OF)) == {1}

    page.emulate_media(media="print")
    for link in page.locator(".names a").all():
        expect(link).to_be_visible()
    expect(page.locator(".names a", has_text="bo")).to_have_count(2)
    row.get_by_role("link", name="page").click()
    expect(page.locator(".mark strong")).to_have_text("100%")
    expect(page.locator("main")).not_to_contain_text("shares")
