"""Writes the reminder of the chat so far that goes at the top of a prompt."""

from typing import NamedTuple

MAX_TURNS = 3
MAX_ANSWER = 300
MAX_BLOCK = 900


class Turn(NamedTuple):
    question: str
    answer: str | None = None


class Labels(NamedTuple):
    heading: str
    question: str
    answer: str


DEFAULT_LANGUAGE = "en"
LABELS = {
    "en": Labels("Previous conversation:", "User:", "Assistant:"),
    "fr": Labels("Conversation précédente :", "Utilisateur :", "Assistant :"),
}


def labels_for(locale):
    """The labels that a block in this locale is written with."""
    language = locale.replace("_", "-").partition("-")[0].lower()
    return LABELS.get(language, LABELS[DEFAULT_LANGUAGE])


def shorten(text, limit):
    """The text as it is shown where there is room for `limit` characters."""
    if len(text) <= limit:
        return text
    return text[: limit - 1] + "…"


def candidates(turns):
    """The turns that may appear in the block, oldest first."""
    completed = [turn for turn in turns if turn.answer and turn.answer.strip()]
    return completed[-MAX_TURNS:]


def render(turns, labels):
    lines = [labels.heading]
    for turn in turns:
        lines.append(f"{labels.question} {turn.question}")
        lines.append(f"{labels.answer} {shorten(turn.answer, MAX_ANSWER)}")
    return "\n".join(lines)


def previous_conversation(turns, locale=DEFAULT_LANGUAGE):
    """The block for these turns, given oldest first, or "" if there is nothing to show."""
    labels = labels_for(locale)
    kept = []
    for turn in reversed(candidates(turns)):
        longer = [turn, *kept]
        if len(render(longer, labels)) > MAX_BLOCK:
            break
        kept = longer
    return render(kept, labels) if kept else ""
