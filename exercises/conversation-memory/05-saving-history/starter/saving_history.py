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
    # BUG 1: bytes that are not UTF-8 crash the load
    # hint: -5 xp Compare the exception in the traceback with those that load_history() catches.
    # hint: -15 xp "é" is two bytes. A file cut between them fails while it is being read as
    # text, before the JSON parser has a chance to object.
    # hint: -25 xp Catch (json.JSONDecodeError, UnicodeDecodeError).
    except json.JSONDecodeError:
        set_aside(path)
        return []
    if not is_history(data):
        set_aside(path)
        return []
    return data


def is_history(data):
    # BUG 2: an empty object passes for a history
    # hint: -5 xp Try is_history({}). How many times does it call is_message()?
    # hint: -15 xp all() is true when there is nothing to look at, and nothing asks what kind
    # of thing data itself is.
    # hint: -25 xp Require isinstance(data, list) before looking at the items.
    return all(is_message(item) for item in data)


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
    # BUG 3: the save writes over the only copy
    # hint: -5 xp What is in the file just after save_history() has opened it?
    # hint: -15 xp Mode "w" empties a file at once. The old history must stay untouched
    # until the new one is complete somewhere else.
    # hint: -25 xp Write to f"{path}.tmp". After the with block, move that file onto path
    # with os.replace().
    with open(path, "w", encoding="utf-8") as file:
        json.dump(history, file, ensure_ascii=False, indent=2)
        file.flush()
        os.fsync(file.fileno())
    # BUG 3
