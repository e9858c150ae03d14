import json
from pathlib import Path

import daily_sessions as logbook

PLACES = ["attic", "bakery", "ferry", "harbour", "lamp", "quay", "school", "tower"]


def question(rng):
    return f"{rng.choice(PLACES)} {rng.randint(1, 99)}?"


def logged(page):
    return [message["content"] for message in json.loads(page.read_bytes())]


def test_the_page_for_today_follows_the_calendar(rng, calendar):
    for day in sorted(rng.sample(range(11, 32), 4)):
        calendar.day, folder = day, rng.choice(PLACES)
        page = Path(folder, f"2031-03-{day}.json")
        assert logbook.session_path(folder) == page, f"It is now {day} March 2031."


def test_a_folder_that_was_never_used_needs_no_setting_up(rng, model):
    for depth in (1, rng.randint(4, 6)):
        folder, text = "/".join(rng.sample(PLACES, depth)) + str(rng.randint(1, 99)), question(rng)
        assert logbook.ask(text, model, folder) == text.upper()
        page = Path(folder, "2031-03-09.json")
        assert page.exists(), f"There is no {page.as_posix()}."
        assert logged(page) == [text, text.upper()], "This is what the day's file holds."


def test_the_file_keeps_the_turns_that_the_model_no_longer_hears(rng, model):
    for turns in (4, rng.randint(26, 30)):
        said = [question(rng) for _ in range(2 * turns)]
        roles = ["user", "assistant"]
        earlier = [{"role": roles[at % 2], "content": text} for at, text in enumerate(said)]
        page, text = Path("sessions/2031-03-09.json"), question(rng)
        page.write_text(json.dumps(earlier), encoding="utf-8")
        logbook.ask(text, model)
        expected = [*said, text, text.upper()]
        assert logged(page) == expected, "This is what the day's file holds."
        expected = [*said[-6:], text]
        assert model.heard == expected, "This is what the model was sent."
