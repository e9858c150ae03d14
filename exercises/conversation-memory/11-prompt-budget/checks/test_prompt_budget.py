import pytest
from prompt_budget import Turn, previous_conversation

FOG = [Turn("Fog?", "Thick.")]
ENGLISH = "Previous conversation:\nUser: Fog?\nAssistant: Thick."
FRENCH = "Conversation précédente :\nUtilisateur : Fog?\nAssistant : Thick."


def questions(block):
    return [line.removeprefix("User: ") for line in block.split("\n") if line.startswith("User: ")]


def test_a_long_chat_is_recalled_by_its_last_three_turns():
    turns = [Turn(day, "Fog.") for day in ("Mon", "Tue", "Wed", "Thu", "Fri")]
    assert questions(previous_conversation(turns)) == ["Wed", "Thu", "Fri"]


def test_when_room_is_short_the_oldest_turn_goes():
    turns = [Turn(day, "z" * 290) for day in ("Mon", "Tue", "Wed")]
    assert questions(previous_conversation(turns)) == ["Tue", "Wed"]


@pytest.mark.parametrize("locale", ["br", "cy-GB", "fry", ""])
def test_other_languages_get_english_labels(locale):
    assert previous_conversation(FOG, locale) == ENGLISH


@pytest.mark.parametrize("length", [301, 2000])
def test_a_long_answer_is_cut_to_300_characters(length):
    block = previous_conversation([Turn("Fog?", "A".ljust(length, "z"))])
    answer = block.partition("Assistant: ")[2]
    assert len(answer) == 300
    assert answer.startswith("Az")
    assert answer.endswith("z…")


def test_an_answer_of_300_characters_is_left_whole():
    assert previous_conversation([Turn("Fog?", "z" * 300)]).endswith(" " + "z" * 300)


def test_the_labels_are_english_unless_asked():
    assert previous_conversation(FOG) == ENGLISH


@pytest.mark.parametrize("locale", ["fr", "fr-CA", "fr_FR", "FR"])
def test_french_of_any_region_gets_french_labels(locale):
    assert previous_conversation(FOG, locale) == FRENCH


@pytest.mark.parametrize("answer", [None, "", " \n"])
def test_an_unanswered_turn_takes_no_place(answer):
    turns = [Turn("Mon", "Fog."), Turn("Tue", "Fog."), Turn("Wed", answer), Turn("Thu", "Fog.")]
    assert questions(previous_conversation(turns)) == ["Mon", "Tue", "Thu"]


def test_with_nothing_to_recall_there_is_no_block():
    assert previous_conversation([]) == ""
    assert previous_conversation([Turn("Fog?")]) == ""


@pytest.mark.parametrize(("locale", "short"), [("en", ENGLISH), ("fr", FRENCH)], ids=["en", "fr"])
def test_the_whole_block_may_have_900_characters_and_no_more(locale, short):
    question = "Fog?" + "?" * (900 - len(short))
    assert len(previous_conversation([Turn(question, "Thick.")], locale)) == 900
    assert previous_conversation([Turn(question + "?", "Thick.")], locale) == ""


def test_the_block_never_skips_a_completed_turn():
    turns = [Turn("Mon", "Fog."), Turn("?" * 500, "z" * 290), Turn("Wed", "z" * 290)]
    assert questions(previous_conversation(turns)) == ["Wed"]


def test_the_callers_turns_are_left_alone():
    turns = [Turn("Mon", "z" * 400), Turn("Tue", "Fog."), Turn("Wed")]
    previous_conversation(turns)
    assert turns == [Turn("Mon", "z" * 400), Turn("Tue", "Fog."), Turn("Wed")]
