"""The French catalogue keeps step with the messages in the sources."""

import runpy
from collections import defaultdict
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[1] / "scripts" / "messages.py"


@pytest.fixture(scope="module")
def script():
    return SimpleNamespace(**runpy.run_path(str(SCRIPT)))


@pytest.fixture(scope="module")
def entries(script):
    return [entry for catalogue in script.catalogues().values() for entry in catalogue.items()]


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_every_message_has_french(script):
    assert script.untranslated() == [], "List them with: python scripts/messages.py"


def test_no_entry_is_stale(script):
    assert script.stale() == {}, "Remove them with: python scripts/messages.py --prune"


def test_no_message_has_two_translations(entries):
    translations = defaultdict(set)
    for english, french in entries:
        translations[english].add(french)
    assert {english: found for english, found in translations.items() if len(found) > 1} == {}


def test_placeholders_are_the_same_on_both_sides(entries):
    assert [pair for pair in entries if placeholders(pair[0]) != placeholders(pair[1])] == []


@pytest.mark.parametrize(
    ("extractor", "source"),
    [
        ("python_messages", """f"{tr('a')}"; plural(len(x), "b", "c"); later("d"); tr(x)"""),
        ("python_messages", """tr("a" if x else "b", y=tr("c")); language.tr("d"); str("e")"""),
        ("template_messages", """{{ tr("a") }}{{ plural(x | length, "b", "c", y=tr("d")) }}"""),
        ("javascript_messages", """tr("a"); plural(f(x, "y"),\n"b", "c"); tr('d'); attr("e")"""),
    ],
)
def test_messages_are_found_in_each_kind_of_source(script, extractor, source):
    assert list(getattr(script, extractor)(source)) == ["a", "b", "c", "d"]
