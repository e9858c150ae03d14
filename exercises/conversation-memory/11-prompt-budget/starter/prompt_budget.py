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
    # BUG 1: an unknown locale gets a language code for its labels
    # hint: -5 xp Compare what labels_for("fr") and labels_for("br") return.
    # hint: -15 xp The second argument of get() is returned as it is. It is not another key
    # to try.
    # hint: -25 xp Fall back on LABELS[DEFAULT_LANGUAGE].
    return LABELS.get(language, DEFAULT_LANGUAGE)


def shorten(text, limit):
    """The text as it is shown where there is room for `limit` characters."""
    if len(text) <= limit:
        return text
    # BUG 2: the ellipsis goes over the limit
    # hint: -5 xp Measure what shorten() returns for a long text.
    # hint: -15 xp The slice uses up the whole limit, and "…" is a character too.
    # hint: -25 xp Keep limit - 1 characters before the ellipsis.
    return text[:limit] + "…"


def candidates(turns):
    """The turns that may appear in the block, oldest first."""
    completed = [turn for turn in turns if turn.answer and turn.answer.strip()]
    # BUG 3: the first three turns are taken
    # hint: -5 xp Give candidates() five short turns. Which come back?
    # hint: -15 xp A chat grows at its end, and this slice counts from its start.
    # hint: -25 xp Take completed[-MAX_TURNS:].
    return completed[:MAX_TURNS]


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
    # BUG 4: the budget is spent on the oldest turns
    # hint: -10 xp Try three long turns. Which one is left out, and why that one?
    # hint: -20 xp Whichever turn is tried first has first claim on the room. The order of
    # choosing need not be the order of showing.
    # hint: -30 xp Loop over reversed(candidates(turns)), and put each turn in front of those
    # already kept.
    for turn in candidates(turns):
        longer = [*kept, turn]
        if len(render(longer, labels)) > MAX_BLOCK:
            break
        kept = longer
    return render(kept, labels) if kept else ""
