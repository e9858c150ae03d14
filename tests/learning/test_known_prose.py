from grader.core.lessons.prose import Prose
from grader.learning.known_prose import known_prose


def test_a_text_is_parsed_only_the_first_time():
    text = "Story.\n## Debrief\nWhy."
    assert known_prose(Prose(text)) == known_prose(again := Prose(text)) == ("Story.", True)
    assert "layout" not in vars(again)


def test_a_translation_is_read_anew_when_its_original_changes():
    text = "Geschichte.\n## Auflösung\nWarum."
    assert not known_prose(Prose(text, original=Prose("A\n## More\nB"))).has_debrief
    assert known_prose(Prose(text, original=Prose("A\n## Debrief\nB"))).has_debrief
