"""Scripts, doctests, a src/ layout and cases are played on the site too."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import LAPTOP, PHONE, button, check, editor, open_lesson, part, write
from tests.support.lessons import write_tree

TIP = 'bill = float(input("Bill: "))\nprint(f"Leave ${bill * 15 / 100:.2f}")\n'
GUESSING = """\
import random, uuid
secret = random.random() + random.Random().random() + uuid.uuid4().int % 99
print(secret)
while True:
    try:
        number = int(input("Number: "))
        break
    except:
        print("Again")
print(secret, 1 / number)
"""
DOUBLE = 'def double(n):\n    """\n    >>> double(3)\n    6\n    """\n    return n + n\n'
SHELF = """\
def stock(shelves, name, count):
    boxes = shelves["top"]
    boxes.append({"name": name, "count": count})
    return shelves


def total(shelves):
    return sum(box["count"] for box in shelves["top"])
"""
SEALED = """\
from shelf import stock, total

def test_stock():
    assert stock({"top": []}, "jam", 2) == {"top": [{"name": "jam", "count": 2}]}

def test_total():
    assert total({"top": [{"count": 2}, {"count": 3}]}) == 5
"""
MY_TEST = """\
from shelf import stock, total

def test_jam():
    assert stock({"top": [], "low": [1]}, "jam", 2)["top"][0]["count"] == 2

def test_nothing():
    assert total({"top": []}) == 7
"""
TWO_CLICKS = """(number) => [1, 2].forEach(() => number.dispatchEvent(
  new MouseEvent("click", { bubbles: true, clientY: number.getBoundingClientRect().top + 5 })))"""
COURSE = {
    "course.toml": 'title = "Forms"\n',
    "forms/tip/lesson.toml": 'title = "The tip"\n',
    "forms/tip/lesson.md": "The waiter is short of cents.\n",
    "forms/tip/starter/tip.py": TIP.replace(" / ", " // "),
    "forms/tip/solution/tip.py": TIP,
    "forms/tip/checks/tip.transcript": "$ python tip.py\nBill: <<50>>\nLeave $7.50\n",
    "forms/double/lesson.toml": 'title = "Double"\ndoctest = true\n',
    "forms/double/lesson.md": "Three doubles to nine.\n",
    "forms/double/starter/src/sums.py": DOUBLE.replace("+", "*"),
    "forms/double/solution/src/sums.py": DOUBLE,
    "forms/shelf/lesson.toml": 'title = "The shelf"\nkind = "case"\n',
    "forms/shelf/lesson.md": "The counts are off.\n",
    "forms/shelf/starter/shelf.py": SHELF.replace(
        "    boxes.append({",
        "    # BUG 1: doubled\n    # hint: -5 xp One\n    # hint: -5 xp Here\n    boxes.append({",
    )
    .replace(": count}", ": 2 * count}")
    .replace("    return sum", "    # BUG 2: largest\n    # hint: -7 xp Two\n    return max"),
    "forms/shelf/solution/shelf.py": SHELF,
    "forms/shelf/checks/test_shelf.py": SEALED,
}


@pytest.fixture(scope="module")
def forms(publish, tmp_path_factory):
    return publish(
        write_tree(tmp_path_factory.mktemp("forms"), COURSE), "forms", plant=lambda *_: []
    )


def test_a_script_takes_typed_input_in_the_console(page, forms):
    def answer(text, shown):
        expect(page.get_by_label("Type here")).to_be_focused()
        page.keyboard.type(f"{text}\n")
        expect(screen).to_contain_text(shown)

    open_lesson(page, forms, "tip")
    assert "0 of 1" in check(page)
    expect(part(page, "results")).to_contain_text("Bill: 50")
    screen = page.get_by_role("log")
    button(page, "Console").click()
    answer("50", "Bill: 50\nLeave $7.00")
    expect(part(page, "console")).to_contain_text("The program has ended.")

    write(page, GUESSING)
    button(page, "Run tip.py").click()
    expect(screen).to_contain_text("Number:")
    secret = screen.inner_text().split()[0]
    answer("<b>", f"{secret}\nNumber: <b>\nAgain\nNumber:")
    answer("0", "ZeroDivisionError")
    button(page, 'File "tip.py", line 10').click()
    expect(page.locator(".visited-line")).to_have_text("print(secret, 1 / number)")

    write(page, "def half(n):\n    return n // 2\n")
    expect(part(page, "console")).to_contain_text("Press Run tip.py to use the new code.")
    button(page, "Python prompt").click()
    expect(screen).to_have_text(">>>")
    answer("kept = half(9)", "half(9)\n>>>")
    write(page, "def half(n):\n    return n / 2\n")
    expect(part(page, "console")).to_contain_text("Your next line starts the prompt again")
    page.get_by_label("Type here").press("ArrowUp")
    page.keyboard.press("Enter")
    expect(part(page, "console")).to_contain_text("started again with your new code")
    answer("kept", "4.5")
    answer("while True: print(kept)", "...")
    answer("", "Stopped for printing")
    assert "Solved" in check(page, TIP)


def test_a_doctest_is_solved_with_a_file_of_ones_own(page, forms):
    open_lesson(page, forms, "double")
    assert "0 of 1" in check(page, "from adding import double\n")
    for close in (lambda: page.keyboard.press("Escape"), button(page, "Close this panel").click):
        page.keyboard.press("ControlOrMeta+Shift+F")
        page.keyboard.type("le")
        expect(part(page, "found")).to_contain_text("1 …adding import double")
        close()
        expect(part(page, "explorer")).to_be_hidden()
        expect(editor(page)).to_be_focused()
    button(page, "New file").click()
    page.keyboard.type("mine.py")
    expect(page.get_by_label("File name")).to_have_value("mine.py")
    for name in ("../up.py", "SRC/sums.py", "adding.py"):
        page.get_by_label("File name").fill(name)
        button(page, "Add").click()
    write(page, DOUBLE)
    assert "Solved" in check(page)
    button(page, "Delete file").click()
    expect(button(page, "adding.py")).to_have_count(0)
    button(page, "Undo").click()
    button(page, "adding.py").click()
    expect(editor(page)).to_contain_text("n + n")


def test_a_case_is_reproduced_located_and_fixed_with_each_result_in_view(page, forms, audit):
    def locate(line):
        page.locator(".cm-lineNumbers").get_by_text(str(line), exact=True).evaluate(TWO_CLICKS)
        expect(page.get_by_role("dialog")).to_contain_text("A wrong line costs 5 XP")
        button(page, "It is here").click()

    open_lesson(page, forms, "shelf")
    expect(editor(page)).to_contain_text("def test_the_report")
    assert "0 reproduced" in check(page)
    expect(part(page, "steps")).to_contain_text("First make a bug happen")
    expect(part(page, "results")).not_to_contain_text("test_stock")
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        assert "1 reproduced" in check(page, MY_TEST)
        expect(page.locator(".comparison").first).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=0.9)
    expect(part(page, "steps")).to_contain_text("test_jam reproduces bug 1.")
    expect(part(page, "steps")).to_contain_text("test_nothing does not count: it fails on correct")

    button(page, "Step through").first.click()
    while "boxes.append" not in part(page, "stepper").locator(".lit").inner_text():
        button(page, "Forward").click()
    changed = part(page, "stepper").locator(".changed")
    expect(changed.first).to_contain_text(re.compile(r"shelves.*'top'.*\[0\].*'count': 4.*new"))
    expect(changed.locator("summary", has_text="'low' [1]")).to_have_count(1)
    expect(changed.locator(".changed", has_text="'low' [1]")).to_have_count(0)
    expect(part(page, "stepper").locator(".lit")).to_be_in_viewport(ratio=1)

    button(page, "Hint").click()
    page.get_by_label("A hint for").select_option("Bug 2")
    button(page, "Buy for 7 XP").click()
    expect(page.locator(".hint", has_text="Two")).to_be_in_viewport(ratio=1)
    button(page, "shelf.py").click()
    page.locator(".cm-lineNumbers").get_by_text("5", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("This line is blank.")
    button(page, "Cancel").click()
    locate(1)
    expect(part(page, "guess")).to_contain_text("That cost 5 XP; the lesson now pays 88 XP.")
    locate(3)
    expect(part(page, "guess")).to_have_text("Yes: bug 1 is at shelf.py:3, or right beside it.")
    expect(part(page, "guess")).to_be_in_viewport(ratio=1)
    expect(part(page, "steps").locator(".done", has_text="located")).to_have_count(1)
    audit()

    assert "2 of 2 bugs fixed · 1 reproduced" in check(page, SHELF)
    expect(part(page, "steps")).to_contain_text("Keep your fix: a test still counts")
    button(page, "my_tests/test_report.py").click()
    both = MY_TEST.replace("[]}) == 7", '[{"count": 3}, {"count": 4}]}) == 7')
    assert check(page, both) == "Solved"
    expect(part(page, "celebration")).to_contain_text("Case closed")
    expect(part(page, "total")).to_have_text("88 XP")
    button(page, "Reset").click()
    expect(editor(page)).to_contain_text("test_jam")
