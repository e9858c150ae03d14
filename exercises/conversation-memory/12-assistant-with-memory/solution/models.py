"""The model at the other end: a real one if possible, and otherwise a scripted one."""

import os
import re

MAX_REPLY_TOKENS = 1024


class RemoteModel:
    def __init__(self, client, name):
        self.client = client
        self.name = name

    def reply(self, system, messages):
        response = self.client.messages.create(
            model=self.name, max_tokens=MAX_REPLY_TOKENS, system=system, messages=messages
        )
        text = "".join(block.text for block in response.content if block.type == "text")
        if not text.strip():
            raise ValueError("the model sent no text")
        return text


class ScriptedModel:
    """Knows one trick. Like a real model, it sees nothing but the request."""

    name = "scripted (offline)"

    def reply(self, system, messages):
        for message in reversed(messages):
            found = re.search(r"my name is (\w+)", message["content"], re.IGNORECASE)
            if found and message["role"] == "user":
                return f"Your name is {found[1]}."
        return 'I do not know you yet. Say "My name is ...".'


def connect():
    """A real model, given a key and the anthropic package."""
    if not os.environ.get("ANTHROPIC_API_KEY"):
        return ScriptedModel()
    try:
        import anthropic
    except ImportError:
        return ScriptedModel()
    return RemoteModel(anthropic.Anthropic(), os.environ.get("ANTHROPIC_MODEL", "your-model-name"))
