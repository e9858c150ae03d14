import pytest
from trimming import trim


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def text(words):
    return {"type": "text", "text": words}


def call(name):
    return {"type": "tool_use", "id": name, "name": name, "input": {}}


def result(name):
    return {"type": "tool_result", "tool_use_id": name, "content": "06:45"}


PROMPT = {"role": "system", "content": "Never guess a tide."}
HELLO = [user("Hello"), assistant("Ahoy")]
TIDE = [user("High tide?"), assistant([call("tide")]), user([result("tide")]), assistant("06:45")]
THANKS = [user("Thanks"), assistant("Any time")]


def test_a_long_chat_keeps_its_prompt():
    assert trim([PROMPT, *HELLO, *THANKS], 3) == [PROMPT, *THANKS]


@pytest.mark.parametrize("limit", [2, 3, 4, 5])
def test_a_turn_that_does_not_fit_goes_altogether(limit):
    assert trim([*TIDE, *THANKS], limit) == THANKS


def test_a_result_is_never_kept_without_its_call():
    impatient = user([result("tide"), text("And do hurry.")])
    chat = [user("High tide?"), assistant([call("tide")]), impatient, assistant("06:45"), *THANKS]
    assert impatient not in trim(chat, 4)


def test_a_turn_that_fits_keeps_its_call_and_result():
    assert trim([*HELLO, *TIDE, *THANKS], 6) == [*TIDE, *THANKS]


def test_the_prompt_counts_towards_the_limit():
    assert trim([PROMPT, *HELLO, *HELLO, *THANKS], 4) == [PROMPT, *THANKS]


def test_a_question_may_be_written_as_blocks():
    question = user([text("Look at this."), text("Is it a puffin?")])
    assert trim([*HELLO, question], 2) == [question]


def test_a_turn_may_call_tools_again_and_again():
    both = [assistant([call("wind"), call("fog")]), user([result("wind"), result("fog")])]
    chat = [*TIDE[:3], *both, assistant("Stay at home."), *THANKS]
    assert trim(chat, 7) == THANKS
    assert trim(chat, 8) == chat


@pytest.mark.parametrize(
    "chat", [[], [PROMPT], [PROMPT, *TIDE]], ids=["empty", "only a prompt", "a whole turn"]
)
@pytest.mark.parametrize("limit", [5, 6])
def test_a_chat_that_fits_comes_back_whole(chat, limit):
    assert trim(chat, limit) == chat
    assert trim(chat, limit) is not chat


def test_even_a_short_chat_starts_with_the_user():
    assert trim([PROMPT, assistant("Welcome!"), *HELLO], 10) == [PROMPT, *HELLO]


def test_the_original_is_left_alone():
    chat = [PROMPT, *HELLO, *THANKS]
    trim(chat, 3)
    assert chat == [PROMPT, *HELLO, *THANKS]


@pytest.mark.parametrize("limit", [0, 1, 3])
def test_a_last_turn_that_cannot_fit_is_an_error(limit):
    with pytest.raises(ValueError, match="does not fit"):
        trim([*HELLO, *TIDE], limit)
