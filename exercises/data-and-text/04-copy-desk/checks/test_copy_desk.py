import pytest
from copy_desk import correct, is_reply_box, ready_for_press, remove_notes


def test_the_story_between_two_notes_is_printed():
    story = "The mayor [[which?]] denies that he [[check]] sank the ferry."
    assert remove_notes(story) == "The mayor denies that he sank the ferry."


@pytest.mark.parametrize("note", ["[[cut\nthis]]", "[[see [3] below]]", "[[]]"])
def test_any_note_is_removed(note):
    assert remove_notes(f"{note}Fog [sic] again.") == "Fog [sic] again."


@pytest.mark.parametrize("text", ["B-2045", "B-204 after dark", "B-204\n", "7731\n"])
def test_a_box_with_something_after_it_is_refused(text):
    assert not is_reply_box(text)


def test_both_kinds_of_box_are_accepted():
    assert is_reply_box("B-204")
    assert is_reply_box("7731")


def test_near_misses_are_not_boxes():
    texts = ["", "b-204", "B-20", "B204", "773", "77310", "AB-204", "No 7731"]
    assert [text for text in texts if is_reply_box(text)] == []


def test_a_correction_touches_only_the_phrase_given():
    story = "Fares of 3.50 for 3,500 or 3450 people"
    assert correct(story, "3.50", "4.00") == "Fares of 4.00 for 3,500 or 3450 people"


def test_a_phrase_may_hold_punctuation():
    story = "Captain Crake (deceased) spoke next."
    assert correct(story, "(deceased)", "(retired)") == "Captain Crake (retired) spoke next."


def test_a_name_is_corrected_all_through_the_story():
    story = "Crook won. Crook waved. Crook fell in."
    assert correct(story, "Crook", "Crake") == "Crake won. Crake waved. Crake fell in."


def test_a_phrase_is_found_in_any_case():
    assert correct("CROOK wins. Ask crook.", "Crook", "Crake") == "Crake wins. Ask Crake."


@pytest.mark.parametrize("right", [r"Deeds\north", r"Shelf 4\1, top"])
def test_a_correction_is_printed_as_it_was_typed(right):
    assert correct("See TBC today.", "TBC", right) == f"See {right} today."


def test_a_correction_applies_everywhere_but_inside_words():
    assert correct("rat, brat, rates, rat", "rat", "cat") == "cat, brat, rates, cat"


def test_a_story_goes_to_press_clean_and_corrected():
    story = "Ten grey [[sure?]] whales seen."
    corrections = {"Ten": "Two", "grey whales": "buoys"}
    assert ready_for_press(story, corrections) == "Two buoys seen."
