from string import ascii_lowercase

import prompt_budget
from prompt_budget import Turn, previous_conversation

TOPICS = ["Boats", "Boots", "Caves", "Eggs", "Maps", "Puffins", "Seals", "Tea", "Terns", "Tides"]


def letters(rng, count):
    return "".join(rng.choices(ascii_lowercase, k=count))


def short_turns(rng, count):
    days = rng.sample(range(1, 99), count)
    return [Turn(f"{rng.choice(TOPICS)} {day}?", f"At {rng.randint(1, 12)}.") for day in days]


def block(turns):
    lines = [f"User: {question}\nAssistant: {answer}" for question, answer in turns]
    return "\n".join(["Previous conversation:", *lines])


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_any_language_without_labels_gets_the_english_ones(rng):
    for region in ("", "-GB", "_FR", "-Latn-fr"):
        # These codes are reserved for private use, so nobody will have added labels for them.
        locale = "q" + rng.choice(ascii_lowercase[:20]) + letters(rng, 1) + region
        if hasattr(prompt_budget, "labels_for"):
            expected = prompt_budget.labels_for("en")
            assert prompt_budget.labels_for(locale) == expected
        turns = short_turns(rng, 1)
        assert previous_conversation(turns, locale) == block(turns)


def test_a_text_that_is_cut_fits_its_limit(rng):
    for over in (2, rng.randint(3, 40), rng.randint(500, 900)):
        if hasattr(prompt_budget, "shorten"):
            limit = rng.randint(5, 20)
            start = letters(rng, limit - 1)
            text = start + letters(rng, rng.randint(2, 9))
            assert prompt_budget.shorten(text, limit) == start + "…"
        question, start = f"{rng.choice(TOPICS)}?", letters(rng, 5).ljust(299, "z")
        turns = [Turn(question, start + letters(rng, 2).ljust(over, "z"))]
        assert previous_conversation(turns) == block([(question, start + "…")])


def test_the_last_three_completed_turns_are_the_ones_recalled(rng):
    for count in (4, rng.randint(6, 7), rng.randint(31, 50)):
        turns = short_turns(rng, count)
        latest = turns[-3:]
        for _ in range(count // 4):
            turns.insert(rng.randint(0, len(turns)), Turn("Hello?"))
        if hasattr(prompt_budget, "candidates"):
            assert latest[-1] in prompt_budget.candidates(turns), "The latest turn is missing."
        assert previous_conversation(turns) == block(latest)


def test_the_oldest_turns_go_until_the_block_fits(rng):
    for room_for, shortest, longest in [(2, 5, 40), (1, 180, 250)]:
        topics = rng.sample(TOPICS, 3)
        turns = [
            Turn(topic.ljust(rng.randint(shortest, longest), "?"), "z" * rng.randint(280, 300))
            for topic in topics
        ]
        lines = previous_conversation(turns).split("\n")
        shown = [line[6:].rstrip("?") for line in lines if line.startswith("User: ")]
        assert shown == topics[-room_for:], f"Of {', '.join(topics)}, these turns were shown."
