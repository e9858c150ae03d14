import pytest
from history_class import History


def said(role, content, **fields):
    return {"role": role, "content": content, **fields}


def test_two_chats_may_start_from_the_same_opening():
    opening = [said("system", "Be brief.")]
    baker, ferryman = History(opening), History(opening)
    baker.add_user_message("My oven is cold.")
    assert ferryman.messages == [said("system", "Be brief.")]
    assert opening == [said("system", "Be brief.")]


def test_a_prompt_may_be_set_after_the_chat_has_begun():
    history = History([said("user", "I am Odile."), said("assistant", "Hello!")])
    history.set_system_message("Be brief.")
    assert str(history) == "system: Be brief.\nuser: I am Odile.\nassistant: Hello!"


def test_rewording_a_branch_leaves_the_original_alone():
    history = History([said("user", "Book Monday's ferry.")])
    branch = history.copy()
    branch.messages[0]["content"] = "Book Tuesday's ferry."
    assert str(history) == "user: Book Monday's ferry."


def test_a_branch_may_change_a_tool_call():
    history = History()
    history.add_assistant_message("", tool_calls=[{"id": "c1", "arguments": {"day": "Monday"}}])
    branch = history.copy()
    branch.messages[0]["tool_calls"][0]["arguments"]["day"] = "Tuesday"
    assert history.messages[0]["tool_calls"] == [{"id": "c1", "arguments": {"day": "Monday"}}]


def test_a_branch_starts_alike_and_grows_apart():
    history = History([said("user", "Tea?")])
    branch = history.copy()
    history.add_assistant_message("Yes.")
    branch.add_assistant_message("No.")
    assert str(history) == "user: Tea?\nassistant: Yes."
    assert str(branch) == "user: Tea?\nassistant: No."


def test_a_new_prompt_replaces_every_old_one():
    history = History([said("system", "Be brief."), said("user", "Tea?")])
    history.add_system_message("Be kind.")
    history.set_system_message("Speak French.")
    assert history.messages == [said("system", "Speak French."), said("user", "Tea?")]


def test_an_empty_history_takes_a_prompt():
    history = History()
    history.set_system_message("Be brief.")
    assert history.messages == [said("system", "Be brief.")]


def test_messages_of_every_kind_are_kept_in_order():
    history = History()
    history.add_system_message("Be brief.")
    history.add_user_message("High tide?")
    history.add_assistant_message("", tool_calls=[{"id": "c1"}])
    history.add_tool_result("c1", "06:45")
    history.add_message("assistant", "At 06:45.")
    assert history.messages == [
        said("system", "Be brief."),
        said("user", "High tide?"),
        said("assistant", "", tool_calls=[{"id": "c1"}]),
        said("tool", "06:45", tool_call_id="c1"),
        said("assistant", "At 06:45."),
    ]
    assert len(history) == 5


def test_an_unknown_role_is_refused():
    history = History()
    with pytest.raises(ValueError, match="gull"):
        history.add_message("gull", "Kyow!")
    assert len(history) == 0


def test_clear_empties_the_history_and_nothing_else():
    opening = [said("system", "Be brief.")]
    history = History(opening)
    history.clear()
    assert len(history) == 0
    assert opening == [said("system", "Be brief.")]


def test_new_histories_have_nothing_in_common():
    History().add_user_message("Tea?")
    assert History().messages == []
