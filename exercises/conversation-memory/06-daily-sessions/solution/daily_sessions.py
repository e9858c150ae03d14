"""A logbook of chats, with one file for each day."""

import json
from datetime import date
from pathlib import Path

FOLDER = "sessions"
RECENT_TURNS = 3


def session_path(folder=FOLDER, day=None):
    """The file for a day: today, unless another is given."""
    if day is None:
        day = date.today()
    return Path(folder) / f"{day.isoformat()}.json"


def load_session(path):
    """Every message in the file, or an empty list if there is no file yet."""
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return []


def save_session(messages, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(messages, ensure_ascii=False), encoding="utf-8")
    draft.replace(path)


def recent(messages):
    """What the model gets to see: the latest turns, then the question that is waiting."""
    size = 2 * RECENT_TURNS + 1
    return messages[-size:]


def ask(question, model, folder=FOLDER):
    """Put a question to model(messages), log the turn, and return the answer."""
    path = session_path(folder)
    messages = load_session(path)
    messages.append({"role": "user", "content": question})
    answer = model(recent(messages))
    messages.append({"role": "assistant", "content": answer})
    save_session(messages, path)
    return answer
