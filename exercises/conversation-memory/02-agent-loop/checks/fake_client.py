"""Stands in for a model's client, with no network."""

from copy import deepcopy
from types import SimpleNamespace


def text_block(text):
    return SimpleNamespace(type="text", text=text)


class FakeClient:
    """Each call takes the next item of the script: a reply, a list of blocks, or an exception."""

    def __init__(self, *script):
        self.script = list(script)
        self.requests = []
        self.messages = SimpleNamespace(create=self.create)

    def create(self, *, model, max_tokens, messages):
        self.requests.append(
            SimpleNamespace(model=model, max_tokens=max_tokens, messages=deepcopy(messages))
        )
        item = self.script.pop(0)
        if isinstance(item, BaseException):
            raise item
        return SimpleNamespace(content=[text_block(item)] if isinstance(item, str) else item)
