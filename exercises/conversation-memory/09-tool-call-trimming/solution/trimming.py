"""Shortens a chat to something that a model's API will still accept."""


def block_types(message):
    """The type of each block in a message. Plain text counts as one text block."""
    content = message["content"]
    return ["text"] if isinstance(content, str) else [block["type"] for block in content]


def answers_a_tool_call(message):
    """Whether the message brings back the result of a tool."""
    return any(kind == "tool_result" for kind in block_types(message))


def opens_a_turn(message):
    return message["role"] == "user" and not answers_a_tool_call(message)


def split_prompt(messages):
    """Two new lists: the system prompt, if there is one, and the rest."""
    size = 1 if messages and messages[0]["role"] == "system" else 0
    return messages[:size], messages[size:]


def trim(messages, max_messages):
    """A new list: the system prompt, then as many of the latest turns as fit whole.

    Raises ValueError if the chat is too long and not even its last turn fits.
    """
    excess = max(0, len(messages) - max_messages)
    prompt, chat = split_prompt(messages)
    chat = chat[excess:]
    chat = whole_turns(chat)
    if excess and not chat:
        raise ValueError(f"the last turn does not fit in {max_messages} messages")
    return prompt + chat


def whole_turns(chat):
    """The chat without the leftovers of a turn whose beginning is missing."""
    while chat and not opens_a_turn(chat[0]):
        chat = chat[1:]
    return chat
