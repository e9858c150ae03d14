"""Keeps a chat's history in a file, from one run to the next."""

import json
import os
import sys

HISTORY_FILE = "history.json"
ROLES = ("user", "assistant")


def load_history(path=HISTORY_FILE):
    """The stored messages, or an empty list if the file is missing or damaged."""
    try:
        with open(path, encoding="utf-8") as file:
            data = json.load(file)
    except FileNotFoundError:
        return []
    except (json.JSONDecodeError, UnicodeDecodeError):
        set_aside(path)
        return []
    if not is_history(data):
        set_aside(path)
        return []
    return data


def is_history(data):
    return isinstance(data, list) and all(is_message(item) for item in data)


def is_message(item):
    return (
        isinstance(item, dict)
        and item.get("role") in ROLES
        and isinstance(item.get("content"), str)
    )


def set_aside(path):
    """Keep a damaged file where the next save will not overwrite it."""
    kept = f"{path}.damaged"
    os.replace(path, kept)
    print(f"The history is damaged. It has been moved to {kept}.", file=sys.stderr)


def save_history(history, path=HISTORY_FILE):
    """Store the messages as JSON that a person can read."""
    draft = f"{path}.tmp"
    with open(draft, "w", encoding="utf-8") as file:
        json.dump(history, file, ensure_ascii=False, indent=2)
        file.flush()
        os.fsync(file.fileno())
    os.replace(draft, path)
