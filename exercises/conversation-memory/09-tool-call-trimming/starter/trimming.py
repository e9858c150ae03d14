"""Shortens a chat to something that a model's API will still accept."""


def block_types(message):
    """The type of each block in a message. Plain text counts as one text block."""
    content = message["content"]
    return ["text"] if isinstance(content, str) else [block["type"] for block in content]


def answers_a_tool_call(message):
    """Whether the message brings back the result of a tool."""
    # BUG 1: a tool result with text beside it passes for a question
    # hint: -10 xp Call opens_a_turn() on each message of the failing chat. Do you agree with
    # every verdict?
    # hint: -20 xp One message can hold both results and text. A single result is enough to
    # tie it to the message before.
    # hint: -30 xp In answers_a_tool_call(), use any() in place of all().
    return all(kind == "tool_result" for kind in block_types(message))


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
    # BUG 2: the prompt is looked for after it has been cut off
    # hint: -10 xp Print what split_prompt() is given, for a short chat and for a long one.
    # hint: -20 xp The prompt is the oldest message, so it is the first that the slice drops.
    # hint: -30 xp Split the whole of messages first. Then cut the chat alone: chat[excess:].
    prompt, chat = split_prompt(messages[excess:])
    chat = whole_turns(chat)
    if excess and not chat:
        raise ValueError(f"the last turn does not fit in {max_messages} messages")
    return prompt + chat


def whole_turns(chat):
    """The chat without the leftovers of a turn whose beginning is missing."""
    # BUG 3: the cut moves by one message at most
    # hint: -10 xp Try every limit on a chat with a tool call, and print the role of the first
    # message kept.
    # hint: -20 xp Without tools, the next question is never more than one message away. A
    # turn that uses tools has four messages or more.
    # hint: -30 xp Keep dropping messages until one opens a turn: make the if a while.
    if chat and not opens_a_turn(chat[0]):
        chat = chat[1:]
    return chat
