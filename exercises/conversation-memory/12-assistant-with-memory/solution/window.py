"""Chooses how much of a history to send."""

CHARACTERS_PER_TOKEN = 4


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
