"""A logbook of chats, with one file for each day."""

import json
from datetime import date
from pathlib import Path

FOLDER = "sessions"
RECENT_TURNS = 3


# BUG 1: the date is fixed when the program starts
# hint: -5 xp Put a print() wherever the calendar is read. How often does it run?
# hint: -15 xp A default value is worked out once, when Python runs the def line. Every
# later call gets that same value.
# hint: -25 xp Make the default None, and call date.today() in the body when day is None.
def session_path(folder=FOLDER, day=date.today()):
    """The file for a day: today, unless another is given."""
    # BUG 1
    return Path(folder) / f"{day.isoformat()}.json"


def load_session(path):
    """Every message in the file, or an empty list if there is no file yet."""
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return []


def save_session(messages, path):
    # BUG 2: nothing creates the folder
    # hint: -5 xp The file in the error is being written, not read. What else in its path
    # could be missing?
    # hint: -15 xp Writing creates a file, but never the folders above it.
    # hint: -25 xp Before writing, call path.parent.mkdir(parents=True, exist_ok=True).
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(messages, ensure_ascii=False), encoding="utf-8")
    draft.replace(path)


def recent(messages):
    """What the model gets to see: the latest turns, then the question that is waiting."""
    size = 2 * RECENT_TURNS + 1
    # BUG 3: the trimmed list is the one that gets saved
    # hint: -5 xp In a long chat, print len(messages) after each line of ask().
    # hint: -15 xp recent() is handed the very list that ask() goes on to save, and del
    # changes that list in place.
    # hint: -25 xp Delete nothing: return the slice messages[-size:], which is a new list.
    del messages[:-size]
    return messages


def ask(question, model, folder=FOLDER):
    """Put a question to model(messages), log the turn, and return the answer."""
    path = session_path(folder)
    messages = load_session(path)
    messages.append({"role": "user", "content": question})
    answer = model(recent(messages))
    messages.append({"role": "assistant", "content": answer})
    save_session(messages, path)
    return answer
