from io import StringIO

from agent_loop import run, take_turn
from fake_client import FakeClient

TOPICS = ["Fog", "Gales", "Gulls", "Herring", "Puffins", "Rain", "Seals", "Tides"]


def question(rng):
    return f"{rng.choice(TOPICS)} on day {rng.randint(1, 365)}?"


def turn(rng):
    return [
        {"role": "user", "content": question(rng)},
        {"role": "assistant", "content": f"At {rng.randint(1, 23)}:{rng.randint(10, 59)}."},
    ]


def earlier_turns(rng, count):
    return [message for _ in range(count) for message in turn(rng)]


def test_a_request_holds_every_question_of_the_chat(rng):
    for count in (rng.randint(2, 4), rng.randint(12, 14)):
        typed = [question(rng) for _ in range(count)]
        client = FakeClient(*["Yes."] * count)
        run(StringIO("\n".join(typed)), StringIO(), client)
        last = client.requests[-1].messages
        sent = [message["content"] for message in last if message["role"] == "user"]
        expected = typed
        assert sent == expected, f"These questions were in the last of {count} requests."


def test_a_turn_adds_its_question_and_its_reply_to_the_history(rng):
    for count in (0, 1, rng.randint(21, 30)):
        history, (asked, answered) = earlier_turns(rng, count), turn(rng)
        expected = [*map(dict, history), asked, answered]
        take_turn(FakeClient(answered["content"]), history, asked["content"], "test-model")
        assert history == expected, "This is the history afterwards."


def test_any_failed_turn_leaves_the_history_as_it_was(rng):
    failures = [TimeoutError, OSError, LookupError, ValueError, Exception]
    for count, failure in zip([0, 1, 2, 5, 25], rng.sample(failures, 5), strict=True):
        history = earlier_turns(rng, count)
        expected = [*map(dict, history)]
        client = FakeClient(failure(f"fault {rng.randint(100, 599)}"))
        take_turn(client, history, question(rng), "test-model")
        assert history == expected, "This is the history afterwards."
