from io import StringIO
from types import SimpleNamespace

import pytest
from agent_loop import run, take_turn
from fake_client import FakeClient, text_block


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def chat(typed, client, **options):
    """Run a whole chat, and return what it printed."""
    screen = StringIO()
    run(StringIO(typed), screen, client, **options)
    return screen.getvalue()


def test_the_model_is_told_what_the_user_said_earlier():
    client = FakeClient("Hello!", "Odile.")
    chat("I am Odile.\nWho am I?\n", client)
    said = [message for message in client.requests[1].messages if message["role"] == "user"]
    assert said == [user("I am Odile."), user("Who am I?")]


def test_the_history_holds_the_completed_turn():
    history = []
    take_turn(FakeClient("At noon."), history, "High tide?", "test-model")
    assert history == [user("High tide?"), assistant("At noon.")]


@pytest.mark.parametrize(
    "failure",
    [ConnectionError("gull"), RuntimeError("overloaded"), []],
    ids=["no connection", "server error", "empty reply"],
)
def test_a_failed_turn_leaves_no_trace(failure):
    history = [user("High tide?"), assistant("At noon.")]
    take_turn(FakeClient(failure), history, "High tide?", "test-model")
    assert history == [user("High tide?"), assistant("At noon.")]


def test_each_request_carries_the_conversation_so_far():
    client = FakeClient("A1", ConnectionError("gull"), "A3", "A4")
    chat("Q1\nQ2\nQ3\nQ4\n", client)
    assert [request.messages for request in client.requests] == [
        [user("Q1")],
        [user("Q1"), assistant("A1"), user("Q2")],
        [user("Q1"), assistant("A1"), user("Q3")],
        [user("Q1"), assistant("A1"), user("Q3"), assistant("A3"), user("Q4")],
    ]


def test_a_new_chat_knows_nothing_of_the_last():
    chat("I am Odile.\n", FakeClient("Hello!"))
    client = FakeClient("No idea.")
    chat("Who am I?\n", client)
    assert client.requests[0].messages == [user("Who am I?")]


def test_replies_and_errors_are_shown_and_the_chat_goes_on():
    screen = chat("Q1\nQ2\nQ3\n", FakeClient("A1", ConnectionError("gull"), "A3"))
    assert screen == "You: Assistant: A1\nYou: Error: gull\nYou: Assistant: A3\nYou: "


def test_the_prompt_is_on_the_screen_before_the_program_waits():
    screen, shown = StringIO(), []
    screen.flush = lambda: shown.append(screen.getvalue())
    run(StringIO(), screen, FakeClient())
    assert shown[:1] == ["You: "]


@pytest.mark.parametrize(
    "typed",
    ["Hi\n\nStill there?\n", "Hi\n   \nStill there?\n", "Hi\n", " Hi "],
    ids=["empty line", "only spaces", "end of input", "no last newline"],
)
def test_the_chat_ends(typed):
    client = FakeClient("Hello!", "Yes.")
    chat(typed, client)
    assert [request.messages for request in client.requests] == [[user("Hi")]]


def test_ctrl_c_stops_the_chat():
    with pytest.raises(KeyboardInterrupt):
        chat("Hi\n", FakeClient(KeyboardInterrupt()))


def test_a_reply_is_all_of_its_text_blocks():
    blocks = [SimpleNamespace(type="thinking"), text_block("At "), text_block("noon.")]
    assert take_turn(FakeClient(blocks), [], "High tide?", "test-model") == "Assistant: At noon."


def test_a_blank_reply_is_an_error():
    shown = take_turn(FakeClient(" \n"), [], "High tide?", "test-model")
    assert shown == "Error: the model sent no text"


def test_the_request_names_a_model_and_limits_the_reply(monkeypatch):
    client = FakeClient("A1", "A2", "A3")
    monkeypatch.delenv("ANTHROPIC_MODEL", raising=False)
    chat("Hi\n", client)
    monkeypatch.setenv("ANTHROPIC_MODEL", "from-environment")
    chat("Hi\n", client)
    chat("Hi\n", client, model="from-caller")
    models = [request.model for request in client.requests]
    assert models == ["your-model-name", "from-environment", "from-caller"]
    assert client.requests[0].max_tokens == 1024
