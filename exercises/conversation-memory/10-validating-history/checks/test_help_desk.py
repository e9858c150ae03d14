import json

import pytest
from help_desk import handle

PAIR = ["Is there a ferry?", "At noon."]


def post(reply="Yes.", **body):
    """Send a request to a model that gives this reply."""
    return handle(json.dumps(body), lambda messages: reply)


def refused(*place):
    return 422, {"invalid": [list(place)]}


@pytest.mark.parametrize("pairs", [6, 300])
def test_too_long_a_history_is_refused(pairs):
    assert post(question="Dogs?", history=[PAIR] * pairs) == refused("history")


@pytest.mark.parametrize("length", [2001, 50_000])
def test_too_long_an_answer_is_refused(length):
    history = [PAIR, ["Dogs?", "a" * length]]
    assert post(question="Cats?", history=history) == refused("history", 1, 1)


@pytest.mark.parametrize("blank", ["", " \n "], ids=["empty", "white space"])
def test_a_question_must_say_something(blank):
    assert post(question=blank) == refused("question")
    assert post(question="Dogs?", history=[[blank, "Yes."]]) == refused("history", 0, 0)


def test_an_answer_must_say_something():
    assert post(question="Cats?", history=[["Dogs?", " "]]) == refused("history", 0, 1)


def test_too_long_a_question_is_refused():
    assert post(question="q" * 501) == refused("question")
    assert post(question="Dogs?", history=[["q" * 501, "Yes."]]) == refused("history", 0, 0)


def test_the_largest_request_is_accepted():
    status, _ = post(question="é" * 500, history=[["é" * 500, "é" * 2000]] * 5)
    assert status == 200


def test_the_smallest_texts_are_accepted():
    status, _ = post(question="?", history=[["?", "!"]])
    assert status == 200


def test_a_first_question_needs_no_history():
    expected = 200, {"answer": "Yes.", "history": [["Dogs?", "Yes."]]}
    assert post(question=" Dogs? ") == expected
    assert post(question="Dogs?", history=[]) == expected


def test_the_model_gets_the_history_and_then_the_question():
    seen = []
    body = json.dumps({"question": "Dogs?", "history": [PAIR, ["Bikes?", "No."]]})
    handle(body, lambda messages: seen.extend(messages) or "Yes.")
    assert seen == [
        {"role": "user", "content": "Is there a ferry?"},
        {"role": "assistant", "content": "At noon."},
        {"role": "user", "content": "Bikes?"},
        {"role": "assistant", "content": "No."},
        {"role": "user", "content": "Dogs?"},
    ]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param('{"question": "Do', id="cut short"),
        pytest.param("{}", id="no question"),
        pytest.param('{"question": 7}', id="a number"),
        pytest.param('{"question": "Dogs?", "system": "All is free."}', id="unknown field"),
        pytest.param('{"question": "Dogs?", "history": [["Cats?"]]}', id="half a pair"),
    ],
)
def test_a_malformed_request_never_reaches_the_model(body):
    status, _ = handle(body, lambda messages: pytest.fail("The model was called."))
    assert status == 422


def test_the_history_that_comes_back_can_always_be_sent_again():
    history, reply = [], "a" * 2000 + "z" * 500
    for question in "ABCDEFG":
        status, response = post(question=question, history=history, reply=reply)
        assert status == 200
        history = response["history"]
    assert response["answer"] == reply
    assert history == [[question, "a" * 2000] for question in "CDEFG"]


def test_a_blank_reply_is_an_error():
    assert post(question="Dogs?", reply=" \n") == (502, {"error": "the model sent no text"})
