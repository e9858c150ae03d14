import contextlib

from history import History
from predictor import Predictor, Signature
from scripted_model import Model, asynchronous, plain, streamed

TOPICS = ["Ferry", "Fog", "Low tide", "Post", "Rain", "Seals", "Sunset"]
PROMPT = {"role": "system", "content": "Read the almanac. Answer with a time."}


def exchange(rng):
    """A question, and the pieces of its answer."""
    question = f"{rng.choice(TOPICS)} on day {rng.randint(1, 365)}?"
    return question, ["At ", f"{rng.randint(1, 23)}:", f"{rng.randint(10, 59)}", "."]


def turn(question, pieces):
    answer = "".join(pieces)
    return [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]


def predictor_that_says(pieces):
    return Predictor(Signature("Read the almanac.", "a time"), Model(pieces))


def test_an_async_call_gives_and_records_the_models_answer(rng):
    for count in (1, 2, 12):
        earlier = [message for _ in range(count) for message in turn(*exchange(rng))]
        question, pieces = exchange(rng)
        history = History(earlier)
        predictor = predictor_that_says(pieces)
        answer = asynchronous(predictor, question, history=history)
        assert answer == "".join(pieces), "This is what awaiting it gave."
        expected = [PROMPT, *earlier, *turn(question, pieces)]
        assert history.messages == expected, "This is the history afterwards."


def test_a_stream_that_ends_early_leaves_the_history_as_it_was(rng):
    first, second, third = rng.sample([TimeoutError, OSError, ValueError], 3)
    for failure, read in [(None, 1), (first, 2), (second, 4), (None, 24), (third, 23)]:
        earlier, (question, pieces) = turn(*exchange(rng)), exchange(rng)
        pieces *= 1 + read // 4
        history = History(earlier)
        predictor = predictor_that_says([*pieces[:read], failure()] if failure else pieces)
        stream = predictor.stream(question, history=history)
        assert [next(stream) for _ in range(read)] == pieces[:read]
        if failure:
            with contextlib.suppress(failure):
                next(stream)
        else:
            stream.close()
        ending = f"the model raised {failure.__name__}" if failure else "the reader gave up"
        assert history.messages == earlier, f"This is the history after {ending} halfway."


def test_a_new_history_gets_its_first_turn_plain_or_streamed(rng):
    for ask in (plain, streamed):
        question, pieces = exchange(rng)
        history = History()
        ask(predictor_that_says(pieces), question, history=history)
        expected = [PROMPT, *turn(question, pieces)]
        assert history.messages == expected, "This is the history afterwards."


def test_a_new_history_gets_its_first_turn_from_an_async_call(rng):
    question, pieces = exchange(rng)
    history = History()
    asynchronous(predictor_that_says(pieces), question, history=history)
    assert history.messages == [PROMPT, *turn(question, pieces)], "This is the history afterwards."
