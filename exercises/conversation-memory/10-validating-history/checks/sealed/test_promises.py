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
    for _ in range(3):
        blank = "".join(rng.choices(" \t\n\r", k=rng.randint(1, 8)))
        history = pairs(rng, rng.randint(1, 5))
        assert handle(body(blank, history), model) == refused("question")
        at = rng.randrange(len(history))
        history[at][0] = blank
        assert handle(body(question(rng), history), model) == refused("history", at, 0)


def test_any_answer_over_2000_characters_is_refused(rng):
    for length in (2001, rng.randint(2002, 2100), rng.randint(2101, 9999)):
        history = pairs(rng, rng.randint(1, 3))
        at = rng.randrange(len(history))
        history[at][1] = rng.choice(WORDS).ljust(length, rng.choice("hmoz"))
        request, fault = body(question(rng), history), f"One answer has {length} characters."
        assert handle(request, model) == refused("history", at, 1), fault


def test_any_history_of_more_than_five_pairs_is_refused(rng):
    for count in (6, rng.randint(7, 12), rng.randint(13, 40)):
        request = body(question(rng), pairs(rng, count))
        assert handle(request, model) == refused("history"), f"The history has {count} pairs."
