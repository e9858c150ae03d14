"""Runs the whole program against a fake client, with no network and no clock."""

import json
from copy import deepcopy
from datetime import date
from io import StringIO
from types import SimpleNamespace

from chat import run
from models import RemoteModel

MONDAY, TUESDAY, TODAY = "2001-01-01", "2001-01-02", "2001-01-03"
STOP = SimpleNamespace(type="message_stop")


def user(content):
    return {"role": "user", "content": content}


def turn(question, answer):
    return [user(question), {"role": "assistant", "content": answer}]


def big_turn(letter, tokens):
    return turn(letter * 2 * tokens, letter.upper() * 2 * tokens)


def initials(messages):
    """The first letter of each message: enough to tell long messages apart."""
    return "".join(message["content"][0] for message in messages)


def store(folder, day, messages):
    folder.mkdir(exist_ok=True)
    (folder / f"{day}.json").write_text(json.dumps(messages), encoding="utf-8")


def stored(folder, day):
    return json.loads((folder / f"{day}.json").read_text(encoding="utf-8"))


def piece(text):
    delta = SimpleNamespace(type="text_delta", text=text)
    return SimpleNamespace(type="content_block_delta", delta=delta)


class FakeClient:
    """Each call takes the next item of the script: a reply, its events, or an exception."""

    def __init__(self, *script):
        self.script = list(script)
        self.requests = []
        self.messages = SimpleNamespace(create=self.create)

    def create(self, **request):
        self.requests.append(deepcopy(request))
        item = self.script.pop(0)
        if isinstance(item, BaseException):
            raise item
        return iter([piece(item), STOP] if isinstance(item, str) else item)


def one_run(folder, typed, *script, today=lambda: date.fromisoformat(TODAY)):
    """Start the program, type, and quit. Gives the screen, and what each request held."""
    client, screen = FakeClient(*script), StringIO()
    run(StringIO(typed), screen, RemoteModel(client, "test-model"), folder, today)
    sent = [request["messages"] for request in client.requests]
    notes = [request["system"].partition("\n\n")[2] for request in client.requests]
    return SimpleNamespace(screen=screen.getvalue(), sent=sent, reminders=notes)
