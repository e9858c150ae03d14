"""What `verify` and `pack` take from a lesson's prose."""

from grader.authoring.debrief_files import debrief_files
from grader.authoring.pack import pack
from grader.authoring.proofs import PROOFS, Trial
from grader.core.lessons.reader import load_lesson, read_lesson
from tests.support.lessons import write_lesson


def lines_of(proof, folder, text):
    lesson = load_lesson(write_lesson(folder, {"lesson.md": text}))
    return [(each.line, each.severity) for each in PROOFS[proof](Trial([lesson], None))]


def test_links_are_checked_wherever_they_render_and_flaws_are_warned_of(tmp_path):
    text = (
        "[a](#lists--tuples) [b](#more)[^1]\n[c](#lists-tuples)\n\n- ```\n  [d](gone)\n  ```\n"
        "## Lists & tuples\n### More\n![e](https://example.org/e.png)\n\n[^1]: [f](gone.png)\n"
    )
    assert lines_of("links", tmp_path, text) == [(2, "error"), (11, "error"), (9, "warning")]


def test_a_footnote_leaks_only_if_the_brief_uses_it(tmp_path):
    text = "A[^a]\n\n[^b]: `min(prices)`\n\n# Debrief\nB[^b]\n\n[^a]: `min(prices)`\n"
    assert lines_of("leaks", tmp_path, text) == [(8, "warning")]


def test_the_files_of_the_debrief_are_those_that_nothing_else_needs(tmp_path):
    debrief = (
        "![](both.png) ![](./a%20b.png) [c](checks/test_stall.py) [d](lesson.toml)[^1]\n\n"
        '<video src="e.mp4"></video>\n\n[^1]: ![](note.png) ![](french.png)'
    )
    texts = {
        "lesson.md": f"![](both.png)\n### Debrief\n{debrief}",
        "lesson.fr.md": "![](french.png)",
    }
    write_lesson(tmp_path, texts)
    editions = [read_lesson(tmp_path, language=code)[0] for code in ("", "fr")]
    kept = ["both.png", "french.png", "other.png", "checks/test_stall.py", "lesson.toml"]
    secret = ["a b.png", "e.mp4", "note.png"]
    assert debrief_files(editions, [*kept, *secret]) == secret


def test_a_pack_without_solutions_holds_nothing_of_the_debrief(tmp_path):
    text = "Story ![](till.png)\n\n[^1]: SECRET\n\nDebrief\n=======\nSECRET[^1] ![](fix.png)\n"
    lesson = write_lesson(tmp_path / "stall", {"lesson.md": text, "fix.png": "", "till.png": ""})
    pack(lesson, tmp_path / "out", with_solutions=False)
    assert (tmp_path / "out/lesson.md").read_text() == "Story ![](till.png)\n"
    assert [path.name for path in (tmp_path / "out").glob("*.png")] == ["till.png"]
