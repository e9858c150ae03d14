"""Keeps every turn, in one file a day."""

import json
import sys
from pathlib import Path


class Archive:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    def days(self):
        """The days that have a file, as YYYY-MM-DD, newest first."""
        return sorted((path.stem for path in self.folder.glob("????-??-??.json")), reverse=True)

    def load(self, day):
        """That day's messages. A damaged file is set aside, and counts as empty."""
        path = self.folder / f"{day}.json"
        try:
            messages = json.loads(path.read_bytes())
            check_turns(messages)
        except FileNotFoundError:
            return []
        except ValueError:
            kept = path.replace(f"{path}.damaged")
            print(f"A damaged file has been moved to {kept}.", file=sys.stderr)
            return []
        return messages

    def add(self, day, turn):
        """Put a turn at the end of that day's file."""
        text = json.dumps(self.load(day) + turn, ensure_ascii=False, indent=2)
        draft = self.folder / f"{day}.tmp"
        draft.write_bytes(text.encode())
        draft.replace(self.folder / f"{day}.json")


def check_turns(messages):
    """Raise ValueError unless these are whole turns, fit to send to a model."""
    if not isinstance(messages, list) or len(messages) % 2:
        raise ValueError
    for index, message in enumerate(messages):
        match message:
            case {"role": role, "content": str(content)} if content.strip():
                if role != ("assistant" if index % 2 else "user"):
                    raise ValueError
            case _:
                raise ValueError
