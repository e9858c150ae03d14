import pytest
from history import History
from predictor import Predictor, Signature
from scripted_model import Model, asynchronous, plain, streamed

TIDES = Signature("Read the tide table.", "a time")
PROMPT = {"role": "system", "content": "Read the tide table. Answer with a time."}
HELLO = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Ahoy"}]
QUESTION = {"role": "user", "content": "High tide?"}
ANSWER = {"role": "assistant", "content": "At six."}

every_way = pytest.mark.parametrize("ask", [plain, asynchronous, streamed])


def test_a_new_history_gets_its_first_turn():
    history = History()
    Predictor(TIDES, Model(["At six."]))("High tide?", history=history)
    assert history.messages == [PROMPT, QUESTION, ANSWER]
    assert len(history) == 3


@every_way
def test_a_history_is_optional(ask):
    model = Model(["At ", "six."])
    assert ask(Predictor(TIDES, model), "High tide?") == "At six."
    assert model.requests == [[PROMPT, QUESTION]]


@every_way
def test_a_failed_call_leaves_the_history_as_it_was(ask):
    history = History(HELLO)
    model = Model(["It is safe to cross", ConnectionError("gull on the aerial")])
    with pytest.raises(ConnectionError):
        ask(Predictor(TIDES, model), "High tide?", history=history)
    assert history.messages == HELLO


def test_a_reader_who_hangs_up_leaves_the_history_as_it_was():
    history = History(HELLO)
    pieces = Predictor(TIDES, Model(["At ", "six."])).stream("High tide?", history=history)
    assert next(pieces) == "At "
    pieces.close()
    assert history.messages == HELLO


@every_way
def test_the_chat_goes_on_under_this_predictors_prompt(ask):
    history = History([{"role": "system", "content": "Sell bread."}, *HELLO])
    model = Model(["At ", "six."])
    ask(Predictor(TIDES, model), "High tide?", history=history)
    assert model.requests == [[PROMPT, *HELLO, QUESTION]]
    assert history.messages == [PROMPT, *HELLO, QUESTION, ANSWER]


@every_way
def test_tool_calls_and_results_are_part_of_the_turn(ask):
    call = {"id": "c1", "name": "tide", "arguments": {"port": "north"}}
    history, model = History(HELLO), Model([call], ["At six."])
    predictor = Predictor(TIDES, model, tools={"tide": lambda port: {"north": 6}[port]})
    assert ask(predictor, "High tide?", history=history) == "At six."
    lookup = [
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "content": "6", "tool_call_id": "c1"},
    ]
    assert model.requests[-1] == [PROMPT, *HELLO, QUESTION, *lookup]
    assert history.messages == [PROMPT, *HELLO, QUESTION, *lookup, ANSWER]


def test_predictors_do_not_share_their_tools():
    Predictor(TIDES, Model()).tools["wind"] = lambda: "north"
    assert Predictor(TIDES, Model()).tools == {}


def test_an_async_call_lets_other_work_go_on():
    history = History(HELLO)
    call = Predictor(TIDES, Model(["At six."])).acall("High tide?", history=history)
    assert next(call.__await__(), "finished") != "finished"
    call.close()
    assert history.messages == HELLO


def test_a_history_can_be_added_to_by_hand():
    history = History()
    history.messages.append(QUESTION)
    assert (len(history), len(History())) == (1, 0)


def test_text_is_passed_on_as_it_arrives():
    pieces = Predictor(TIDES, Model(["At ", "six", ConnectionError()])).stream("High tide?")
    assert [next(pieces), next(pieces)] == ["At ", "six"]
