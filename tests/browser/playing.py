"""What a learner does on a page."""

import json

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 667}
LAPTOP = {"width": 1280, "height": 720}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def module_url(page, name):
    """The address of one of the site's modules, such as "python/python.js"."""
    return page.evaluate("document.querySelector('link[rel=icon]').href").replace(
        "logo.svg", f"js/{name}"
    )


def store(page, key, text, site="market"):
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"bugkata /{site}/ {key}", text]
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def editor(page, name="Code"):
    return page.get_by_role("textbox", name=name, exact=True)


def open_lesson(page, site, lesson="stall"):
    page.goto(f"{site}lessons/{lesson}/index.html")
    expect(editor(page)).to_be_visible()


def wait_until_idle(page):
    """By then, what Python has compiled is kept for the next visit."""
    page.wait_for_selector("html[data-python=idle]")


def write(page, code, name="Code"):
    editor(page, name).focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def verdict(page):
    expect(page.get_by_role("status").locator("strong")).to_be_visible()
    return page.get_by_role("status").inner_text()


def check(page, code=None):
    if code is not None:
        write(page, code)
    part(page, "run").click()
    return verdict(page)


def download(page, path):
    with page.expect_download() as started:
        button(page, "Export progress").first.click()
    started.value.save_as(path)
    return json.loads(path.read_bytes())


def upload(page, content):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Import progress").set_input_files(file)


def forbid_python(page):
    page.route("**/python/worker.js", lambda route: route.abort())
