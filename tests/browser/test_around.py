"""The home page, the profile and the language switch."""

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    check,
    download,
    editor,
    forbid_python,
    open_lesson,
    part,
    write,
)
from tests.support.lessons import SOLUTION, write_tree

# Playwright's own clock would stay set for the tests that share this context.
A_DAY_LATER = """{
  const Earlier = Date;
  window.Date = class extends Earlier {
    constructor(...given) { super(...(given.length ? given : [+new Earlier() + 86400000])); }
  };
}"""


def listed(page):
    return page.locator("[data-lesson]:visible a")


def test_search_and_filters_survive_a_reload_and_a_change_of_language(page, site):
    page.goto(f"{site}index.html")
    page.get_by_role("searchbox").fill("CENTS kept")
    expect(listed(page)).to_have_text(["On prices"])
    page.get_by_role("searchbox").fill("nowhere")
    expect(page.get_by_role("status")).to_have_text("0 lessons found")
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Difficulty").select_option("easy")
    page.reload()
    expect(listed(page)).to_have_text(["The stall"])
    page.get_by_role("link", name="Français").click()
    expect(listed(page)).to_have_text(["L’étal"])
    expect(page.locator(".mark", has_text="non traduite")).to_have_count(4)
    page.get_by_role("searchbox").fill("etal")
    expect(page.get_by_role("status")).to_have_text("1 leçon trouvée")


def test_a_search_that_failed_to_load_works_at_the_next_key(page, site):
    page.route("**/data/search.*", lambda route: route.fulfill(status=503), times=1)
    page.goto(f"{site}index.html")
    page.get_by_role("searchbox").fill("cent")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    page.get_by_role("searchbox").press("s")
    expect(listed(page)).to_have_text(["On prices"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_continue_goes_to_a_track_passed_over_between_two_others(page, publish, tmp_path):
    files = {"course.toml": 'format = 1\ntitle = "Letters"\n'}
    for id in "abcde":
        files[f"track-{id}/01-{id}/lesson.toml"] = f'title = "Letter {id}"\nkind = "chapter"\n'
        files[f"track-{id}/01-{id}/lesson.md"] = "Read on.\n"
    site = publish(write_tree(tmp_path, files), "letters")
    for done, expected in [("b", "c"), ("d", "c")]:
        page.goto(f"{site}lessons/{done}/index.html")
        part(page, "complete").click()
        expect(part(page, "celebration")).to_contain_text("Chapter complete")
        page.goto(f"{site}index.html")
        expect(part(page, "continue")).to_contain_text(f"Continue: Letter {expected}")


def test_home_and_profile_show_what_was_solved_without_python(page, site, tmp_path):
    page.goto(f"{site}fr/profile/index.html")
    expect(part(page, "total")).to_have_text("0 XP")
    open_lesson(page, site, "till")
    write(page, "edited = 1")
    open_lesson(page, site)
    assert check(page, SOLUTION) == "Solved"
    forbid_python(page)
    page.reload()
    expect(part(page, "worth")).to_have_text("earned 100 XP")
    page.goto(f"{site}index.html")
    expect(part(page, "standing")).to_have_text("Level 2: Traceback reader100 XP1-day streak")
    expect(page.locator("[data-lesson=till]")).to_have_attribute("data-state", "started")
    expect(page.locator("[data-lesson=cellar]")).to_contain_text("terminal only")
    expect(part(page, "continue")).to_contain_text("Continue: The stock")
    expect(page.get_by_role("progressbar").first).to_have_attribute("value", "1")
    page.locator("select[name=state]").select_option("solved")
    expect(listed(page)).to_have_text(["The stall"])

    page.get_by_role("link", name="Profile").click()
    for text in ("Level 2", "100 XP", "1 lesson solved", "1 day"):
        expect(part(page, "tiles")).to_contain_text(text)
    expect(page.get_by_role("img", name="1 active day")).to_be_visible()
    expect(part(page, "badges").locator(".earned").first).to_be_visible()
    assert len(download(page, tmp_path / "mine.json")["events"]) == 2

    for streak in ("1 jour", "0 jour"):
        page.add_init_script(A_DAY_LATER)
        page.goto(f"{site}fr/profile/index.html")
        expect(part(page, "tiles").locator(".figure").last).to_have_text(streak)
    expect(part(page, "tiles")).to_contain_text("100 XP")
    expect(part(page, "tiles")).not_to_contain_text("Traceback reader")
    expect(part(page, "badges").locator(".earned").first).not_to_contain_text("First fix")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_language_switch_keeps_the_lesson_and_the_draft(page, site):
    open_lesson(page, site)
    write(page, "mine = 1 / 0")
    page.get_by_role("link", name="Français").click()
    expect(page).to_have_url(f"{site}fr/lessons/stall/index.html")
    expect(editor(page)).to_have_text("mine = 1 / 0")
    assert "0 sur 2" in check(page)
    expect(part(page, "results")).to_contain_text("diviseur")
    part(page, "reset").click()
    part(page, "hint").click()
    button(page, "Acheter pour 5 XP").click()
    expect(part(page, "hints")).to_contain_text("Essayez un panier")
