"""Chooses how much of a history to send."""

CHARACTERS_PER_TOKEN = 4
REMINDER_TURNS = 3
REMINDER_ANSWER = 300
REMINDER_SIZE = 900


def token_estimate(messages):
    return sum(len(message["content"]) for message in messages) // CHARACTERS_PER_TOKEN


def recent(messages, max_tokens):
    """The latest whole turns that fit, which may be none. The limit must not be negative."""
    if token_estimate(messages) <= max_tokens:
        return messages
    start = len(messages)
    while token_estimate(messages[start - 2 :]) <= max_tokens:
        start -= 2
    return messages[start:]


def reminder(messages):
    """A short note of the last of these turns, or "" if there is nothing to show."""
    lines = []
    for message in messages[-2 * REMINDER_TURNS :]:
        text = message["content"]
        if message["role"] == "assistant" and len(text) > REMINDER_ANSWER:
            text = text[: REMINDER_ANSWER - 1] + "…"
        lines.append(f"{message['role'].title()}: {text}")
    while lines:
        block = "\n".join(["Previous conversation:", *lines])
        if len(block) <= REMINDER_SIZE:
            return block
        del lines[:2]
    return ""
