import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock
from urllib.parse import unquote

import pytest

from grader.core.errors import BugkataError
from grader.publishing import pages
from grader.publishing.site_builder import build_site
from grader.runner.runner import Runner


def text_of(page):
    return html.unescape(re.sub(r"<[^>]+>", "", page))


def test_a_page_shows_the_lesson_and_how_to_play_it(course):
    course.add(settings='title = "Doubling"\nxp = 70\nminutes = 5\nrequires = ["pydantic"]')
    result = course.build()
    assert (result.out, result.pages, result.problems) == (course.out, 1, [])
    text = text_of(course.page())
    for expected in ("Basics · Lesson 1", "Ada's sums are off.", "70 XP", "1 bug\n", "5 min"):
        assert expected in text
    assert "def double(n):\n    return n + 2\n" in text
    assert "def test_3(): assert double(3) == 6" in text
    assert "bugkata start double\nbugkata check double" in text
    assert "offers to install: pydantic" in text
    assert '<span class="k">return</span>' in course.page()


def test_a_chapter_has_no_code_to_fix(course):
    course.add("basics/01-long read", settings='title = "Reading"\nkind = "chapter"')
    course.build()
    text = text_of(course.page("long read"))
    assert 'bugkata done "long read"' in text
    assert "The code to fix" not in text


def test_lessons_are_numbered_by_track_and_linked_across_tracks(course):
    for folder in ("a/2-two", "a/10-ten", "b/1-last"):
        course.add(folder)
    course.build()
    home = course.published()["index.html"].decode()
    assert re.findall(r'data-lesson="(.*?)"', home) == ["two", "ten", "last"]
    assert re.findall(r'class="number".*?>(\d+)', home) == ["1", "2", "1"]
    assert [
        re.findall(r'rel="(prev|next)"[^>]* href="../../lessons/(\w+)/', course.page(name))
        for name in ("two", "ten", "last")
    ] == [[("next", "ten")], [("prev", "two"), ("next", "last")], [("prev", "ten")]]


def test_every_link_is_relative_and_leads_somewhere(course):
    course.add("mes débuts/01-é t", "![A plot](<a plot.png>) [Next](../02-double/lesson.md)")
    course.add("mes débuts/02-double")
    course.write("mes débuts/01-é t/a plot.png", b"PNG")
    assert course.build("local").problems == []
    found = list(course.out.rglob("*.html"))
    assert len(found) == 8
    for page in found:
        for link in re.findall(r'(?:href|src)="(.*?)"', page.read_text(encoding="utf-8")):
            path, _, fragment = link.partition("#")
            assert not path.startswith("/")
            target = (page.parent / unquote(path) if path else page).read_bytes()
            assert not fragment or f'id="{fragment}"'.encode() in target


def test_titles_and_code_stay_text(course):
    course.write("course.toml", 'format = 1\ntitle = "<script>"\nsummary = \'"><script>\'')
    course.add(settings='title = "<script>{0}"\ntags = ["<script>"]\ndifficulty = "<script>"')
    course.write("basics/01-double/checks/data.txt", "</pre><script>")
    course.build()
    assert "&lt;script&gt;{0}</h1>" in course.page()
    assert "&lt;/pre&gt;&lt;script&gt;" in course.page()
    found = [data for name, data in course.published().items() if name.endswith(".html")]
    assert not any(b"<script>" in page for page in found)


def test_binary_data_is_named_but_not_shown(course):
    course.add()
    course.write("basics/01-double/checks/blob.bin", b"\x89PNG\0\0payload")
    course.build()
    assert "blob.bin" in course.page()
    assert "payload" not in course.page()


def test_a_malformed_lesson_is_reported_and_the_others_are_built(course):
    broken = course.add("basics/01-broken", settings='title = "Broken"\nxp = "many"')
    linking = course.add("basics/02-double", prose="[Back](../01-broken/)")
    result = course.build()
    assert result.pages == 1
    assert [(p.file, p.line, p.severity) for p in result.problems] == [
        (broken / "lesson.toml", 2, "error"),
        (linking / "lesson.md", 1, "warning"),
    ]
    assert "that lesson has no page" in result.problems[1].cause
    assert [path.name for path in (course.out / "lessons").iterdir()] == ["double"]
    assert 'rel="prev"' not in course.page()


def test_a_lesson_whose_solution_fails_is_reported_and_gets_no_editor(course):
    course.add()
    solution = course.write("basics/01-double/solution/double.py", "def double(n):\n  return n\n")
    [problem] = course.build().problems
    assert "The solution fails" in problem.cause
    assert problem.file.is_relative_to(solution.parent.parent)
    assert "Run checks" not in course.page()


@pytest.mark.parametrize(
    ("setting", "line", "runs"),
    [
        ("", "import json", True),
        ("", "import http.client", True),
        ("browser = false", "", False),
        ("", "import subprocess", False),
        ("", "from multiprocessing.pool import Pool", False),
        ("", "from http import server", False),
        ("", "import tkinter", False),
    ],
)
def test_a_lesson_that_a_browser_cannot_run_points_to_the_terminal(course, setting, line, runs):
    course.add(settings=f'title = "Doubling"\n{setting}')
    course.write("basics/01-double/checks/helper.py", line)
    assert course.build().problems == []
    assert ("lessons/double/bundle.json" in course.by_plain_name()) == runs
    assert ("cannot run in a browser" in course.page()) != runs
    assert "bugkata start double" in course.page()


def test_a_rebuild_runs_the_checks_of_changed_lessons_only(course, monkeypatch, tmp_path):
    monkeypatch.setenv("BUGKATA_CACHE", str(tmp_path / "cache"))
    course.add()
    course.add("basics/02-other")

    def checks_run():
        with mock.patch.object(Runner, "run", autospec=True, side_effect=Runner.run) as run:
            assert course.build().problems == []
        return {name for call in run.call_args_list for name in call.args[1].checks}

    assert checks_run() == {"test_double.py"}
    first = course.published()
    assert checks_run() == set()
    assert course.published() == first
    (course.path / "basics/02-other/checks/test_double.py").unlink()
    course.write("basics/02-other/checks/test_new.py", "def test_5(): assert double(5) == 10")
    assert checks_run() == {"test_new.py"}


def test_each_language_has_its_pages_and_shares_the_rest(course):
    course.add()
    course.write("basics/01-double/lesson.fr.md", "Les sommes sont fausses.")
    assert course.build().problems == []
    files = course.by_plain_name()
    french = files["fr/lessons/double/index.html"].decode()
    assert '<html lang="fr"' in french and "Les sommes sont fausses." in french
    assert 'href="../../fr/lessons/double/index.html"' in course.page()
    assert "fausses" in json.loads(files["fr/data/search.json"])["double"]
    assert [name for name in files if name.endswith("bundle.json")] == [
        "lessons/double/bundle.json"
    ]


def test_an_empty_course_says_so(course):
    assert course.build().pages == 0
    assert b"This course has no lessons yet." in course.published()["index.html"]


def test_a_folder_that_is_no_course_is_refused(tmp_path):
    with pytest.raises(BugkataError, match="is not a course"):
        build_site(tmp_path / "nowhere", tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


def test_no_file_but_a_page_changes_under_its_name(course):
    course.write("basics/01-double/plot.png", b"PNG 1")
    lesson = course.add(prose="A plot: ![plot](plot.png)\n\n## Debrief\n\nOne.")
    course.add("basics/02-other")
    course.build()
    before = course.published()
    for path in filter(Path.is_file, lesson.rglob("*")):
        path.write_bytes(
            re.sub(rb"SECRET-|One| 1$", b"new", path.read_bytes()).replace(b"3) == 6", b"5) == 10")
        )
    course.build()
    after = course.published()
    assert {name for name in before.keys() & after.keys() if before[name] != after[name]} == {
        "offline.json",
        *(
            f"{folder}{name}"
            for folder in ("lessons/double/", "terminal/")
            for name in ("index.html", "version.txt")
        ),
    }
    assert len(after.keys() - before.keys()) >= 6
    assert f'data-version="{after["lessons/double/version.txt"].decode()}"' in course.page()


def test_a_rebuild_renders_only_what_a_change_reaches(course):
    first, _, _ = (course.add(f"basics/{name}") for name in ("1-one", "2-two", "3-three"))

    def rendered():
        with mock.patch.object(pages, "render_brief", side_effect=pages.render_brief) as render:
            course.build()
        return [call.args[0].id for call in render.call_args_list]

    assert rendered() == ["one", "two", "three"]
    assert rendered() == []
    (first / "lesson.md").write_text("Another story.")
    assert rendered() == ["one"]
    (first / "lesson.toml").write_text('title = "Retitled"')
    assert rendered() == ["one", "two"]
    assert "Retitled" in course.page("two")
    course.write("course.toml", 'format = 1\ntitle = "Renamed"\n')
    assert rendered() == ["one", "two", "three"]


def test_a_save_during_a_build_shows_in_the_next(course):
    lesson = course.add()

    def save_while_planting(*_):
        (lesson / "lesson.md").write_text("Later.")
        return []

    build_site(course.path, course.out, "cdn", save_while_planting)
    assert "sums are off" in course.page()
    course.build()
    assert "Later." in course.page()


def test_a_zipped_pack_builds(course, bugkata, tmp_path):
    course.add(settings='title = "Reading"\nkind = "chapter"')
    bugkata("pack", course.path, "--out", tmp_path / "pack.zip")
    bugkata(
        "site", "build", "--course", tmp_path / "pack.zip", "--out", course.out, "--assets", "cdn"
    )
    assert "sums are off" in course.page()
    (tmp_path / "pack.zip").write_bytes(b"cut")
    told = bugkata("site", "build", "--course", tmp_path / "pack.zip", status=2).stderr
    assert "not a readable zip" in " ".join(told.split())


def test_a_terminal_only_page_has_downloads_that_its_commands_play(course, tmp_path):
    course.add(settings='title = "Doubling"\nbrowser = false')
    course.build()
    folder = tmp_path / "downloads"
    folder.mkdir()
    for link in re.findall(r'download href="(.*?)"', course.page()):
        shutil.copy(course.out / "lessons/double" / link, folder)
    commands = text_of(re.search(r'(?s)<pre class="terminal".*?</pre>', course.page())[0])
    *_, install, init, enter, start, check = commands.splitlines()
    # Its dependencies are here already, which spares the test a download.
    script = f"""set -e
        {install} --quiet --no-deps --no-compile --no-index --target lib
        export PYTHONPATH="$PWD/lib" PATH="$PWD/lib/bin:$PATH"
        python -c 'import grader; assert "/downloads/" in grader.__file__'
        {init}; {enter}; {start}; {check}"""
    own = {name: value for name, value in os.environ.items() if name != "BUGKATA_WORKSPACE"}
    own["PATH"] = f"{Path(sys.executable).parent}:{own['PATH']}"
    done = subprocess.run(["sh", "-c", script], cwd=folder, env=own, capture_output=True, text=True)
    assert "0 of 1 bug fixed" in done.stdout, done.stderr
