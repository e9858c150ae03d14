import os
import subprocess
import sys

import pytest

from grader.cli.locales import wanted_language
from tests.support.lessons import write_tree


@pytest.fixture
def french(workspace, course):
    hints = 'title = "L’étal"\n[bugs.1]\nhints = ["Un seul article.", "Zéro."]\n'
    files = {
        "market/01-stall/lesson.fr.toml": hints,
        "market/01-stall/lesson.fr.md": "La caisse est fausse.\n\n## Corrigé\n\nLes tranches.\n",
        "course.fr.toml": '[tracks.market]\ntitle = "Le marché"\n',
    }
    write_tree(course, files)


def test_a_lesson_comes_in_the_chosen_language_and_falls_back(bugkata, french):
    shown = bugkata("show", "stall", "--lang", "fr_CA").stdout
    assert "L’étal" in shown
    assert "La caisse est fausse." in shown
    assert "tranches" not in shown
    assert "Le marché" in bugkata("--lang", "fr", "list").stdout
    assert (
        bugkata("hint", "stall", "--yes", "--json", "--lang=fr").json["text"] == "Un seul article."
    )
    assert "Which end" in bugkata("hint", "--bug", "2", "--yes", "--lang", "fr").stdout
    assert "Mira's till" in bugkata("show", "stock", "--lang", "fr").stdout
    in_german = bugkata("show", "stall", "--lang", "de").stdout
    assert "Try a basket of one thing." in in_german
    assert "pays 75 XP" in in_german


def test_the_locale_words_the_help_and_what_the_worker_says(bugkata, french, workspace):
    def in_french(*arguments):
        environment = {**os.environ, "LC_ALL": "fr_FR.UTF-8", "PYTHONIOENCODING": "utf-8"}
        command = [sys.executable, "-m", "grader", *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8"
        ).stdout

    bugkata("start", "stall")
    (workspace / "stall/stall.py").write_text("1 / 0\n")
    assert "diviseur" in in_french("check")
    assert "leçon" in in_french("--help")


@pytest.mark.parametrize(
    ("variables", "arguments", "code"),
    [
        ({"LC_ALL": "C.UTF-8", "LANG": "fr_FR"}, [], ""),
        ({"LC_ALL": "", "LC_MESSAGES": "", "LANG": "pt_BR.UTF-8"}, [], "pt-BR"),
        ({"LANGUAGE": "fr:en"}, [], "fr"),
        ({"LC_ALL": "fr_FR"}, ["list", "--lang=en"], "en"),
    ],
)
def test_which_language_is_wanted(monkeypatch, variables, arguments, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert wanted_language(arguments) == code
