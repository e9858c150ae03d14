import pytest


def test_only_linked_files_are_copied(course):
    course.add(prose="![](img/a%20b.png) [Old page](index.html#top) [Web](https://example.org/a)")
    for name in ("img/a b.png", "img/unused.png", "index.html"):
        course.write(f"basics/01-double/{name}", name)
    assert course.build().problems == []
    assert {name: data for name, data in course.published().items() if "/files/" in name} == {
        "lessons/double/files/img/a b.png": b"img/a b.png",
        "lessons/double/files/index.html": b"index.html",
    }
    for address in ("files/img/a%20b.png", "files/index.html#top", "https://example.org/a"):
        assert f'="{address}"' in course.page()


@pytest.mark.parametrize("link", ["../02-next", "../02-next/lesson.md", "../02-next/lesson.fr.md"])
def test_a_link_to_a_lesson_leads_to_its_page(course, link):
    course.add(prose=f"[On]({link}#sources)")
    course.add("basics/02-next")
    assert course.build().problems == []
    assert 'href="../../lessons/next/index.html#sources"' in course.page()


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
    [problem] = course.build().problems
    assert (problem.file, problem.line, problem.severity) == (folder / "lesson.md", 3, "warning")
    assert cause in problem.cause
    assert '<a rel="noopener noreferrer">See</a>' in course.page()
    assert [name for name in course.published() if "/files/" in name] == []
