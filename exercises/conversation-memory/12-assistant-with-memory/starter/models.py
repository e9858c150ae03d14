"""The model at the other end: a real one if possible, and otherwise a scripted one."""

import os
import re

MAX_REPLY_TOKENS = 1024


class RemoteModel:
    def __init__(self, client, name):
        self.client = client
        self.name = name

    def reply(self, system, messages, show):
        """The whole reply. Each piece of it goes to `show` as it arrives."""
        request = {"model": self.name, "max_tokens": MAX_REPLY_TOKENS, "system": system}
        text, last_event = "", ""
        for event in self.client.messages.create(**request, messages=messages, stream=True):
            last_event = event.type
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                show(event.delta.text)
                text += event.delta.text
        if last_event != "message_stop":
            raise ConnectionError("the reply was cut off")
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

    def reply(self, system, messages, show):
        text = 'I do not know you yet. Say "My name is ...".'
        for message in messages:
            found = re.search(r"my name is (\w+)", message["content"], re.IGNORECASE)
            if found and message["role"] == "user":
                text = f"Your name is {found[1]}."
        show(text)
        return text


def connect():
    """A real model, given a key and the anthropic package."""
    if not os.environ.get("ANTHROPIC_API_KEY"):
        return ScriptedModel()
    try:
        import anthropic
    except ImportError:
        return ScriptedModel()
    return RemoteModel(anthropic.Anthropic(), os.environ.get("ANTHROPIC_MODEL", "your-model-name"))
