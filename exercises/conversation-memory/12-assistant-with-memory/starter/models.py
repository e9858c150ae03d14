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
        # BUG 4: a reply with no text is saved, and spoils the day's file
        # hint: -10 xp Open the file that was set aside. Which message does check_turns() object
        # to, and where did it come from?
        # hint: -20 xp A call can succeed and bring no text. The assistant takes whatever reply()
        # returns for an answer, and the archive writes what it will later refuse to read.
        # hint: -30 xp In RemoteModel.reply(), raise ValueError("the model sent no text")
        # if not text.strip().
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
