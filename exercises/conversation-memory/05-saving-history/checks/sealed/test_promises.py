import json
import os

from saving_history import load_history, save_history

NAMES = ["Anaïs", "Björn", "Chloë", "François", "Iñigo", "Maël", "Noémie", "Søren"]


def chat(rng, count=1):
    texts = [f"{rng.choice(NAMES)} saw {rng.randint(2, 999)} seals" for _ in range(count)]
    return [{"role": "user", "content": text} for text in texts]


def kept_copy(path):
    kept = path.with_name(f"{path.name}.damaged")
    return kept.read_bytes() if kept.exists() else None


def test_a_file_with_a_broken_letter_is_set_aside(rng, path):
    text = json.dumps(chat(rng), ensure_ascii=False)
    accent = next(at for at, letter in enumerate(text) if not letter.isascii())
    long = json.dumps(chat(rng, 30), ensure_ascii=False).encode()
    for contents in (
        text.encode()[: accent + 1],
        text.encode("cp1252"),
        long[:-3] + b"\xff" + long[-3:],
    ):
        path.write_bytes(contents)
        assert load_history(path) == [], f"The file held {contents}."
        assert kept_copy(path) == contents, "This is what the .damaged file holds."


def test_json_that_is_not_a_list_is_set_aside(rng, path):
    space = "".join(rng.choices(" \n\t", k=rng.randint(1, 6)))
    for text in ("{" + space + "}", '""' + space, str(rng.randint(100, 99_999)), "null", "true"):
        contents = text.encode()
        path.write_bytes(contents)
        assert load_history(path) == [], f"The file held {text!r}."
        assert kept_copy(path) == contents, "This is what the .damaged file holds."


def test_the_file_holds_a_whole_history_at_every_moment_of_a_save(rng, path, watch, monkeypatch):
    # Waiting for the disk would slow every run, and a visible check covers it.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    path = path.with_name(f"chat-{rng.randint(1, 999)}.json")
    moments = watch(path)
    for count in (1, rng.randint(11, 15)):
        old = chat(rng, count)
        new = [*old, *chat(rng)]
        before = json.dumps(old).encode()
        path.write_bytes(before)
        moments.clear()
        save_history(new, path)
        after = path.read_bytes()
        assert json.loads(after) == new, "This is what the file holds afterwards."
        broken = [contents for contents in moments if contents not in (before, after)]
        assert broken == [], "A power cut during the save could have left the file like this."
