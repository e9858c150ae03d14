import re
from types import SimpleNamespace

import pytest

from grader.core.lessons.reader import load_lesson
from grader.publishing.article import render_brief
from grader.publishing.page_links import Links


def page_of(folder, neighbours=None):
    lesson = load_lesson(folder)
    course = SimpleNamespace(unreleased=())
    links = Links(lesson, SimpleNamespace(by_folder=neighbours or {}, course=course))
    return "".join(part.body for part in render_brief(lesson, links.relink)), links


def test_only_linked_files_are_copied(course):
    prose = "![](img/a%20b.png) [Old page](index.html#top) [Web](https://example.org/a)"
    folder = course.add(prose=f"{prose}\n## Debrief\n![](fix.png)")
    for name in ("img/a b.png", "img/unused.png", "index.html", "fix.png"):
        course.write(f"basics/01-double/{name}", name)
    page, links = page_of(folder)
    assert (list(links.files.values()), links.problems) == ([b"img/a b.png", b"index.html"], [])
    image, old = links.files
    assert re.findall('(?:src|href)="(.*?)"', page) == [
        image.replace(" ", "%20"),
        f"{old}#top",
        "https://example.org/a",
    ]


def test_a_copied_file_is_named_by_its_content(course):
    folder = course.add(prose="![](a.png)")
    names = []
    for content in (b"old", b"new", b"old"):
        (folder / "a.png").write_bytes(content)
        names += page_of(folder)[1].files
    assert names[0] == names[2] != names[1]
    assert re.fullmatch(r"files/[0-9a-f]{12}/a\.png", names[0])


def test_what_cannot_be_shown_is_among_the_builds_warnings(course):
    folder = course.add(prose="Story.\n\n![](https://example.org/a.png)\n## Debrief\n$\\nonesuch$")
    assert [(p.file, p.line, p.severity) for p in page_of(folder)[1].problems] == [
        (folder / "lesson.md", 3, "warning"),
        (folder / "lesson.md", 5, "warning"),
    ]


@pytest.mark.parametrize("link", ["../02-next", "../02-next/lesson.md", "../02-next/lesson.fr.md"])
def test_a_link_to_a_lesson_leads_to_its_page(course, link):
    folder = course.add(prose=f"[On]({link}#sources)")
    entry = SimpleNamespace(url="lessons/next/index.html")
    page, links = page_of(folder, {course.add("basics/02-next").resolve(): entry})
    assert links.problems == []
    assert 'href="../../lessons/next/index.html#sources"' in page


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("solution/double.py", "never published"),
        ("Solution/double.py", "never published"),
        ("checks/../%73olution/double.py", "never published"),
        ("starter/double.py", "never published"),
        ("checks/hidden/test_SECRET.py", "never published"),
        ("shortcut.py", "never published"),
        (".env", "never published"),
        ("../../course.toml", "out of the lesson's folder"),
        ("/logo.png", "out of the lesson's folder"),
        ("missing.png", "no file"),
        ("checks", "no file"),
        ("a%00b", "no file"),
    ],
)
def test_a_link_that_cannot_be_published_is_dropped_with_a_warning(course, link, cause):
    folder = course.add(prose=f"Story.\n\n[See]({link})")
    (folder / ".env").write_text("SECRET")
    (folder / "shortcut.py").symlink_to("solution/double.py")
    page, links = page_of(folder)
    [problem] = links.problems
    assert (problem.file, problem.line, problem.severity) == (folder / "lesson.md", 3, "warning")
    assert cause in problem.cause
    assert '<a rel="noopener noreferrer">See</a>' in page
    assert links.files == {}
