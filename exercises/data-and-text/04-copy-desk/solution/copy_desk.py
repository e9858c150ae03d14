"""The last steps that a story goes through before the Foghorn prints it."""

import re

NOTE = re.compile(r" ?\[\[.*?\]\]", re.DOTALL)


def remove_notes(story):
    """The story without the editor's [[notes]]. A space just before a note goes with it."""
    return NOTE.sub("", story)


def is_reply_box(text):
    """Whether the text is a box, such as "B-204" or the older "7731", and nothing else."""
    return bool(re.fullmatch(r"[A-Z]-[0-9]{3}|[0-9]{4}", text))


def correct(story, wrong, right):
    """The story with the phrase wrong, in any case, changed to right, except inside a word."""
    pattern = rf"(?<!\w){re.escape(wrong)}(?!\w)"

    return re.sub(pattern, lambda match: right, story, flags=re.IGNORECASE)


def ready_for_press(story, corrections):
    """The story without notes, and with each of {wrong: right} applied in turn."""
    story = remove_notes(story)
    for wrong, right in corrections.items():
        story = correct(story, wrong, right)
    return story
