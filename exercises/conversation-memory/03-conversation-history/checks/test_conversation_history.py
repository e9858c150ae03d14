import pytest
from conversation_history import Conversation, Message


@pytest.fixture
def chat():
    """An empty conversation."""
    conversation = Conversation()
    conversation.messages.clear()
    return conversation


def initials(conversation):
    """The first letter of each message: enough to tell long messages apart."""
    return [message["content"][0] for message in conversation.to_api_format()]


def test_a_new_conversation_is_empty(chat):
    chat.add("user", "My knee hurts.")
    assert Conversation().to_api_format() == []


def test_two_conversations_can_go_on_at_once(chat):
    chat.add("user", "My knee hurts.")
    other = Conversation()
    other.add("user", "Why is my bread flat?")
    assert chat.transcript() == "user: My knee hurts."
    assert other.transcript() == "user: Why is my bread flat?"


def test_messages_are_kept_in_order(chat):
    chat.add("user", "hi")
    chat.add("assistant", "yo")
    assert list(chat.messages) == [Message("user", "hi"), Message("assistant", "yo")]
    assert chat.transcript() == "user: hi\nassistant: yo"
    assert chat.to_api_format() == [
        {"role": "user", "content": "hi"},
        {"role": "assistant", "content": "yo"},
    ]


def test_editing_a_request_does_not_rewrite_the_chat(chat):
    chat.add("user", "hi")
    chat.to_api_format()[0]["content"] = "bye"
    assert chat.transcript() == "user: hi"


def test_an_empty_chat_has_no_tokens(chat):
    assert chat.token_estimate() == 0


@pytest.mark.parametrize(("characters", "tokens"), [(3, 0), (4, 1), (11, 2), (400, 100)])
def test_four_characters_make_a_token(chat, characters, tokens):
    chat.add("user", "é" * characters)
    assert chat.token_estimate() == tokens


def test_short_messages_add_up(chat):
    chat.add("user", "hi")
    chat.add("assistant", "yo")
    assert chat.token_estimate() == 1


@pytest.mark.parametrize(
    ("limit", "expected"),
    [(350, ["b", "c", "d"]), (250, ["c", "d"]), (150, ["d"])],
    ids=["room for three", "room for two", "room for one"],
)
def test_a_trimmed_chat_still_knows_what_was_just_said(chat, limit, expected):
    for role, letter in [("user", "a"), ("assistant", "b"), ("user", "c"), ("assistant", "d")]:
        chat.add(role, letter * 400)
    chat.trim_to_limit(limit)
    assert initials(chat) == expected


def test_trimming_leaves_no_gaps(chat):
    chat.add("user", "a" * 4)
    chat.add("assistant", "b" * 800)
    chat.add("user", "c" * 40)
    chat.trim_to_limit(100)
    assert initials(chat) == ["c"]


def test_a_chat_that_just_fits_is_left_alone(chat):
    chat.add("user", "a" * 20)
    chat.add("assistant", "b" * 20)
    chat.trim_to_limit(max_tokens=10)
    assert initials(chat) == ["a", "b"]


def test_the_limit_is_4000_tokens_unless_given(chat):
    chat.add("user", "a" * 8000)
    chat.add("assistant", "b" * 8000)
    chat.trim_to_limit()
    assert initials(chat) == ["a", "b"]
    chat.add("user", "cccc")
    chat.trim_to_limit()
    assert initials(chat) == ["b", "c"]


@pytest.mark.parametrize("limit", [50, 0, -1])
def test_when_nothing_fits_nothing_is_kept(chat, limit):
    chat.add("user", "a" * 400)
    chat.trim_to_limit(limit)
    assert chat.to_api_format() == []
