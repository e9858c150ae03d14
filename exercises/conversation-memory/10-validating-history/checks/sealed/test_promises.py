import json

from help_desk import handle

WORDS = ["Bikes", "Cars", "Fares", "Goats", "Prams", "Seats", "Tea"]


def model(messages):
    return "Yes."


def question(rng):
    return f"{rng.choice(WORDS)} at {rng.randint(1, 12)}?"


def pairs(rng, count):
    return [[question(rng), rng.choice(["Yes.", "No."])] for _ in range(count)]


def body(question, history):
    return json.dumps({"question": question, "history": history})


def refused(*place):
    return 422, {"invalid": [list(place)]}


def test_a_blank_question_is_refused_wherever_it_is(rng):
    for length, count in [(1, 1), (rng.randint(4, 8), 3), (0, 5), (rng.randint(100, 400), 5)]:
        blank = "".join(rng.choices(" \t\n\r", k=length))
        history = pairs(rng, count)
        assert handle(body(blank, history), model) == refused("question")
        at = rng.randrange(count // 2, count)
        history[at][0] = blank
        assert handle(body(question(rng), history), model) == refused("history", at, 0)


def test_any_answer_over_2000_characters_is_refused(rng):
    for length, count, at in [
        (2001, 1, 0),
        (rng.randint(2002, 2100), 5, 4),
        (rng.randint(2101, 9999), 5, rng.randrange(4)),
    ]:
        history = pairs(rng, count)
        history[at][1] = rng.choice(WORDS).ljust(length, rng.choice("hmoz"))
        request, fault = body(question(rng), history), f"One answer has {length} characters."
        assert handle(request, model) == refused("history", at, 1), fault


def test_any_history_of_more_than_five_pairs_is_refused(rng):
    for count in (6, rng.randint(7, 12), rng.randint(13, 40)):
        request = body(question(rng), pairs(rng, count))
        assert handle(request, model) == refused("history"), f"The history has {count} pairs."
