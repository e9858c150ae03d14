"""Where progress and drafts are kept, and how they travel."""

import json
import shutil
from datetime import date, timedelta
from itertools import compress, product

from playwright.sync_api import expect

from grader.core.game.drafts import undo
from grader.core.game.progress import Progress
from tests.browser.playing import (
    button,
    check,
    download,
    editor,
    forbid_python,
    module_url,
    open_lesson,
    part,
    store,
    upload,
    write,
)
from tests.released.record import STORED
from tests.support.drafts import carried_out
from tests.support.events import event
from tests.support.lessons import HALF_FIXED, SOLUTION

FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(n, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


def exported(*events, **drafts):
    return json.dumps({"format": 1, "events": events, "drafts": drafts}).encode()


def test_to_the_terminal_and_back(page, site, market, bugkata, tmp_path):
    draft = f"{HALF_FIXED}# déjà 🍋\n"
    open_lesson(page, site)
    check(page, SOLUTION)
    open_lesson(page, site, "stock")
    write(page, draft)
    page.goto(f"{site}profile/index.html")
    download(page, tmp_path / "there.json")

    bugkata("init", "--course", market)
    bugkata("progress", "import", tmp_path / "there.json")
    file = tmp_path / "workspace/stock/stall.py"
    assert file.read_text(encoding="utf-8") == draft
    assert bugkata("status", "--json").json["xp"] == 100
    file.write_text(f"{SOLUTION}# from the terminal\n")
    bugkata("check", "stock")
    bugkata("start", "till")
    (tmp_path / "workspace/till/tax.py").write_text("rate = 10\n")
    bugkata("progress", "export", tmp_path / "back.json")

    upload(page, (tmp_path / "back.json").read_bytes())
    expect(page.get_by_role("status")).to_contain_text("Your work here on stock stays")
    expect(part(page, "total")).to_have_text("300 XP")
    upload(page, (tmp_path / "back.json").read_bytes())
    expect(page.get_by_role("status")).to_contain_text("Imported 0 new events")
    open_lesson(page, site, "till")
    expect(editor(page)).to_have_text("rate = 10")
    open_lesson(page, site, "stock")
    expect(editor(page)).to_contain_text("déjà 🍋")
    expect(part(page, "waiting")).to_be_visible()
    button(page, "Undo").click()
    expect(editor(page)).to_contain_text("from the terminal")
    expect(part(page, "waiting")).to_be_hidden()


def test_two_tabs_share_drafts_and_hints_and_are_paid_once(page, context, site):
    other = context.new_page()
    open_lesson(page, site)
    open_lesson(other, site)
    check(page, HALF_FIXED)
    expect(editor(other)).to_contain_text("sum(prices)")
    expect(part(other, "worth")).to_have_text("pays 100 XP")
    button(page, "Hint").click()
    button(page, "Buy for 20 XP").click()
    expect(part(other, "hints")).to_contain_text("Which end")
    assert check(other, SOLUTION) == "Solved"
    expect(editor(page)).to_contain_text("min(prices)")
    assert check(page) == "Solved"
    for tab in (page, other):
        expect(part(tab, "total")).to_have_text("80 XP")


def test_two_courses_on_one_host_are_kept_apart(page, site, host):
    shutil.copytree(host[0] / "market", host[0] / "market 2")
    open_lesson(page, site)
    check(page, SOLUTION)
    open_lesson(page, f"{host[1]}market%202/")
    expect(editor(page)).to_contain_text("prices[1:]")
    expect(part(page, "total")).to_have_text("0 XP")


def test_a_bad_import_is_explained_and_loses_nothing(page, site, tmp_path):
    page.goto(f"{site}profile/index.html")
    good = exported(event("solved"), stall={"stall.py": 'mine = "\\"' + "[" * 999})
    upload(page, good.decode().encode("utf-16"))
    expect(part(page, "total")).to_have_text("100 XP")
    before = download(page, tmp_path / "before.json")
    for content, message in (
        (b"", "holds no bugkata progress"),
        (b"\x89PNG\xff\x00", "holds no bugkata progress"),
        (good[:-20], "cut short"),
        (b"[" * 100_000, "holds no bugkata progress"),
        (b'{"format": 99, "events": []}', "newer bugkata"),
    ):
        upload(page, content)
        expect(page.get_by_role("alert")).to_contain_text(message)
        button(page, "Dismiss").click()
    upload(page, exported(5, event("started", odd=float("nan")), stall={}, stock={"a": 1}))
    expect(page.get_by_role("status")).to_contain_text("3 damaged entries in mine.json")
    assert download(page, tmp_path / "after.json") == before

    foreign = exported(event("solved", "elsewhere"), stall={"stall.py": "theirs = 1"})
    upload(page, foreign)
    expect(page.get_by_role("dialog")).to_contain_text("not in this course: elsewhere")
    button(page, "Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Nothing was imported.")
    upload(page, foreign)
    button(page, "Import anyway").click()
    expect(part(page, "total")).to_have_text("200 XP")
    button(page, "Undo the import").click()
    expect(part(page, "total")).to_have_text("100 XP")
    assert download(page, tmp_path / "undone.json") == before


def test_full_storage_loses_nothing(page, site, tmp_path):
    open_lesson(page, site)
    write(page, "saved = 1")
    page.evaluate(FILL_STORAGE)
    draft = SOLUTION + "# long\n" * 500
    write(page, draft)
    button(page, "Dismiss").click()
    for _ in range(2):
        assert check(page) == "Solved"
        expect(part(page, "celebration")).to_contain_text("could not be stored")
        expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")
        button(page, "Dismiss").click()
    rescued = download(page, tmp_path / "rescued.json")
    assert rescued["drafts"] == {"stall": {"stall.py": draft}}
    assert {each["type"] for each in rescued["events"]} == {"checked", "solved"}

    # With no room for its snapshot, a reset leaves the stored draft alone.
    button(page, "Reset").click()
    other = page.context.new_page()
    open_lesson(other, site)
    expect(editor(other)).to_have_text("saved = 1")
    other.close()
    page.evaluate("localStorage.removeItem(0)")
    button(page, "Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(part(page, "total")).to_have_text("100 XP")
    expect(editor(page)).to_contain_text("min(prices)")


def test_with_blocked_storage_one_can_still_play_and_export(page, site, tmp_path):
    page.add_init_script(BLOCK_STORAGE)
    open_lesson(page, site)
    assert check(page, SOLUTION) == "Solved"
    expect(part(page, "total")).to_have_text("100 XP")
    expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")
    assert download(page, tmp_path / "rescued.json")["drafts"] == {"stall": {"stall.py": SOLUTION}}


def test_damage_is_named_and_kept_and_a_backup_repairs_it(page, site, tmp_path):
    page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    open_lesson(page, site)
    write(page, "set_aside = 1")
    button(page, "Reset").click()
    assert check(page, SOLUTION) == "Solved"
    assert page.evaluate("window.wasAsked")
    page.goto(f"{site}profile/index.html")
    backup = download(page, tmp_path / "backup.json")
    assert backup["snapshots"] == {"stall": [{"stall.py": "set_aside = 1"}]}

    checked, solved = sorted(backup["events"], key=lambda each: each["type"])
    stored = page.evaluate("({ ...localStorage })")
    damage = {
        f"event {solved['id']}": json.dumps(solved)[:-9],
        f"event {checked['id']}": json.dumps({k: v for k, v in checked.items() if k != "at"}),
        "draft stall": stored["bugkata /market/ draft stall"][:-30],
        "snapshots stall": '{"snapshots": "x"}',
    }
    for key, text in damage.items():
        store(page, key, text)
    store(page, "standing", stored["bugkata /market/ standing"].replace('"xp":100,', ""))
    page.reload()
    expect(part(page, "total")).to_have_text("0 XP")
    for name in ("your draft of stall", "an event of your progress in stall", "what Undo held"):
        expect(page.get_by_role("alert")).to_contain_text(name)
    expect(part(page, "damaged").locator("details")).to_have_count(4)
    expect(part(page, "damaged")).to_contain_text("def total(prices):\n    return sum(prices)")
    assert download(page, tmp_path / "damaged.json")["damaged"] == damage

    upload(page, (tmp_path / "backup.json").read_bytes())
    expect(page.get_by_role("status")).to_contain_text("That repaired 2 damaged events")
    expect(part(page, "total")).to_have_text("100 XP")
    expect(page.get_by_role("alert")).to_have_count(0)
    repaired = download(page, tmp_path / "repaired.json")
    assert repaired | {"damaged": {}} == backup
    assert set(repaired["damaged"]) == {"draft stall", "snapshots stall"}
    expect(part(page, "damaged")).to_contain_text("A draft is in place again.")
    expect(part(page, "repair")).to_be_hidden()
    button(page, "Undo the import").click()
    expect(part(page, "repair")).to_be_visible()
    expect(part(page, "damaged").locator("details")).to_have_count(4)


def test_what_the_first_release_stored_in_a_browser_opens_whole(page, site):
    stored = json.loads((STORED / "browser-storage.json").read_bytes())
    page.goto(f"{site}index.html")
    page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    open_lesson(page, site)
    expect(part(page, "total")).to_have_text("95 XP")
    expect(part(page, "hints")).to_contain_text("Try a basket of one thing")
    expect(editor(page)).to_contain_text("min(prices)")
    open_lesson(page, site, "stock")
    for text in ("déjà 🍋", "set aside by a reset", "déjà 🍋"):
        expect(editor(page)).to_contain_text(text)
        button(page, "Undo").click()
    # Worked out from the stored events, and not from the standing that was kept beside them.
    assert check(page, SOLUTION) == "Solved"
    expect(part(page, "total")).to_have_text("295 XP")


def test_an_import_reads_and_compares_files_as_the_terminal_does(page, site):
    open_lesson(page, site)
    write(page, "one = 1\ntwo = 2\n")
    page.goto(f"{site}profile/index.html")
    solved = event("solved", "cellar")
    from_windows = exported(solved, stall={"stall.py": "one = 1\r\ntwo = 2\r\n"})
    upload(page, from_windows.decode().encode("utf-16-le"))
    expect(page.get_by_role("status")).to_contain_text("Drafts in place: stall")
    forbid_python(page)
    page.goto(f"{site}lessons/cellar/index.html")
    expect(page.get_by_text("You have solved this lesson.")).to_be_visible()
    expect(part(page, "worth")).to_have_text("earned 100 XP")


UNDO = """async ([module, work, pile]) => {
  const drafts = await import(module);
  drafts.save("any", work, pile);
  drafts.undo("any");
  return [drafts.draftOf("any"), drafts.snapshotsOf("any")];
}"""


def test_undo_follows_the_terminals_rule_and_needs_no_python(page, site):
    page.route("**/vendor/pyodide*/**", lambda route: route.abort())
    page.goto(f"{site}index.html")
    module = module_url(page, "progress/drafts.js")
    versions = [{"a.py": "1"}, {"a.py": "2"}, {"a.py": "1", "b.txt": ""}]
    piles = [list(pile) for size in range(3) for pile in product(versions, repeat=size)]
    for work, pile in product([{}, *versions], piles):
        expected = carried_out(undo(work, pile), work, pile)
        assert tuple(page.evaluate(UNDO, [module, work, pile])) == expected


def test_the_streak_follows_the_terminals_rule(page, site):
    page.goto(f"{site}index.html")
    today = date.fromisoformat(page.evaluate("new Date().toLocaleDateString('sv')"))
    days = [(today + timedelta(1 - ago)).isoformat() for ago in range(6)]
    logs = [dict.fromkeys(compress(days, chosen), 1) for chosen in product((0, 1), repeat=6)]
    streaks = page.evaluate(
        "async ([module, logs]) => logs.map((await import(module)).streakOf)",
        [module_url(page, "progress/log.js"), logs],
    )
    assert streaks == [Progress(activity=activity).streak(today) for activity in logs]
