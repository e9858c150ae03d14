"""A Debrief that had to be guessed is reported, and never packed without a word."""

import pytest

from grader.authoring.pack import pack
from grader.core.errors import LessonError
from grader.core.lessons.reader import read_lesson
from grader.markup.document import rendering_problems
from tests.support.lessons import write_lesson

GUESSED = [
    "<details><summary>Show the debrief</summary>",
    *("## Quick debrief", "## Case debrief", "### Your debrief", "## Petit bilan", "### Bilan"),
    *("*Debrief*", "Debrief:", "Debrief", "Bilan :", "**Quick debrief**", "Debrief: a slice."),
    *("<p><em>Debrief</em></p>", "## Bilan de la caisse"),
]
ORDINARY = [
    "### Actif, passif et bilan\nShown.",
    "### Bilan\nShown.\n### Compte de résultat\nShown.",
    "- **Debrief:** after the flight. Shown.",
    "## Le bilan carbone\nShown.",
]


def read(folder, language=""):
    lesson, _ = read_lesson(folder, language=language)
    return lesson.prose, [(each.file.name, each.line) for each in rendering_problems(lesson)]


def refusals(folder, out):
    with pytest.raises(LessonError) as refusal:
        pack(folder, out, with_solutions=False)
    assert not out.exists() and all(each.remedy for each in refusal.value.problems)
    return [(each.file.name, each.line) for each in refusal.value.problems]


@pytest.mark.parametrize("heading", GUESSED)
def test_a_guess_is_withheld_reported_and_refused(tmp_path, heading):
    folder = write_lesson(tmp_path / "stall", {"lesson.md": f"Story.\n\n{heading}\n\nSECRET\n"})
    prose, reported = read(folder)
    assert prose.brief == "Story." and "SECRET" in prose.debrief
    assert reported == refusals(folder, tmp_path / "out") == [("lesson.md", 3)]


def test_a_pack_with_solutions_needs_no_certainty(tmp_path):
    folder = write_lesson(tmp_path / "stall", {"lesson.md": "Story.\n## Quick debrief\nWhy."})
    assert pack(folder, tmp_path / "out", with_solutions=True) == 1


@pytest.mark.parametrize("text", ORDINARY)
def test_an_ordinary_use_of_the_word_is_shown_but_queried_if_no_debrief_is_found(tmp_path, text):
    folder = write_lesson(tmp_path / "stall", {"lesson.md": f"Story.\n\n{text}\n"})
    prose, reported = read(folder)
    assert prose.brief == f"Story.\n\n{text}"
    assert reported == refusals(folder, tmp_path / "out") == [("lesson.md", 3)]


@pytest.mark.parametrize(
    "text", [*ORDINARY, "### Bilan\nShown.", "## Calling `debrief`\nShown.", "[Debrief](#debrief)"]
)
def test_a_plain_heading_settles_it_and_the_pack_reads_the_same(tmp_path, text):
    brief = f"Story.\n\n{text}"
    texts = {"lesson.md": f"{brief}\n## Debrief\nSECRET", "lesson.fr.md": "A\n## B\n## Bilan\nC"}
    folder = write_lesson(tmp_path / "stall", texts)
    pack(folder, tmp_path / "out", with_solutions=False)
    assert "SECRET" not in (tmp_path / "out/lesson.md").read_text("utf-8")
    for each in (folder, tmp_path / "out"):
        for language, wanted in (("", brief), ("fr", "A\n## B")):
            prose, reported = read(each, language)
            assert (prose.brief, reported) == (wanted, [])


@pytest.mark.parametrize("heading", ["## Quick debrief", "**Debrief**", "## Bilan du bug 2"])
def test_what_may_be_a_second_debrief_is_reported_and_refused(tmp_path, heading):
    text = f"Story.\n\n{heading}\n\nShown.\n## Debrief\nWhy."
    folder = write_lesson(tmp_path / "stall", {"lesson.md": text})
    prose, reported = read(folder)
    assert prose.debrief == "Why."
    assert reported == refusals(folder, tmp_path / "out") == [("lesson.md", 3)]


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("## Debrief\nB\n## Sources", "## Explications\nSECRET\n## En plus\n## Sources"),
        ("## Debrief\nB\n## Sources", "## En plus\n## Explications\nSECRET\n## Sources"),
        ("## Debrief\nB\n## Sources", "## Sources\n## Explications\nSECRET"),
        ("## Debrief\nB", "## Explications\nSECRET\n## En plus"),
        ("## More\n## Debrief\nB", "## Explications\nSECRET"),
    ],
)
def test_a_translation_with_other_sections_is_a_guess(tmp_path, original, translation):
    texts = {"lesson.md": f"A\n{original}", "lesson.fr.md": f"A\n{translation}"}
    folder = write_lesson(tmp_path / "stall", texts)
    prose, reported = read(folder, "fr")
    assert "SECRET" not in prose.brief and "SECRET" in prose.debrief
    assert reported == refusals(folder, tmp_path / "out")
    assert {name for name, _ in reported} == {"lesson.fr.md"}


def test_an_added_section_does_not_pass_for_a_lower_debrief(tmp_path):
    texts = {"lesson.md": "A\n### Debrief\nB", "lesson.fr.md": "A\n### Pourquoi\nSECRET\n## Plus"}
    folder = write_lesson(tmp_path / "stall", texts)
    assert refusals(folder, tmp_path / "out") == [("lesson.fr.md", 4)]


def test_a_translation_in_which_none_is_found_is_refused(tmp_path):
    folder = write_lesson(tmp_path / "stall", {"lesson.fr.md": "A\n\n**Explications**\n\nSECRET"})
    assert read(folder, "fr")[1] == refusals(folder, tmp_path / "out") == [("lesson.fr.md", 1)]


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("## Debrief\nB", "## Explications\nSECRET"),
        ("## Debrief\nB", "## Petit bilan\nSECRET"),
        ("### Debrief\nB", "### Bilan\nSECRET"),
        ("## Debrief\nB", "<details><summary>Show the debrief</summary>\n\n## Bilan\nSECRET"),
    ],
)
def test_the_same_place_as_in_the_original_is_no_guess(tmp_path, original, translation):
    texts = {"lesson.md": f"A\n{original}", "lesson.fr.md": f"A\n\n{translation}"}
    prose, reported = read(write_lesson(tmp_path, texts), "fr")
    assert (prose.debrief, reported) == ("SECRET", [])


@pytest.mark.parametrize("language", ["", "fr"])
def test_a_chapter_withholds_nothing(tmp_path, language):
    text = "A\n\n**Debrief**\n\nB\n## Quick debrief\nC\n## Bilan\nD"
    files = {"lesson.toml": 'kind = "chapter"', "lesson.md": text, "lesson.fr.md": text}
    prose, reported = read(write_lesson(tmp_path, files), language)
    assert (prose.brief, prose.debrief, reported) == (text, "", [])
