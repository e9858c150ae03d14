"""The last steps that a story goes through before the Foghorn prints it."""

import re

# BUG 1: one match runs from the first note to the last
# hint: -5 xp Try NOTE.findall() on a story with two notes.
# hint: -15 xp .* takes as much as it can, so the match ends at the last ]] in the story.
# hint: -20 xp Use .*? to stop at the first ]] instead.
NOTE = re.compile(r" ?\[\[.*\]\]", re.DOTALL)


def remove_notes(story):
    """The story without the editor's [[notes]]. A space just before a note goes with it."""
    return NOTE.sub("", story)


def is_reply_box(text):
    """Whether the text is a box, such as "B-204" or the older "7731", and nothing else."""
    # BUG 2: each anchor holds only one of the alternatives
    # hint: -5 xp Try is_reply_box() with extra characters after each kind of box.
    # hint: -15 xp | splits the whole pattern, so $ belongs to the second half alone. Even
    # there, it allows a final newline.
    # hint: -20 xp Drop the anchors and use re.fullmatch().
    return bool(re.match(r"^[A-Z]-[0-9]{3}|[0-9]{4}$", text))


def correct(story, wrong, right):
    """The story with the phrase wrong, in any case, changed to right, except inside a word."""
    # BUG 3: the phrase is read as a pattern
    # hint: -5 xp Print the pattern that correct() builds for "3.50", and read it as re would.
    # hint: -15 xp The phrase goes into the pattern as it is, so its dots, brackets and question
    # marks act as operators.
    # hint: -20 xp Put re.escape(wrong) in the pattern.
    pattern = rf"(?<!\w){wrong}(?!\w)"

    # BUG 4: a flag is taken for the number of replacements
    # hint: -5 xp Correct a word that appears five times. How many change? Compare the call in
    # correct() with help(re.sub).
    # hint: -15 xp The fourth parameter of re.sub() is count. A flag is an integer, and
    # re.IGNORECASE is 2: two replacements at most, and case still matters.
    # hint: -20 xp Pass it by name: flags=re.IGNORECASE.
    return re.sub(pattern, lambda match: right, story, re.IGNORECASE)


def ready_for_press(story, corrections):
    """The story without notes, and with each of {wrong: right} applied in turn."""
    story = remove_notes(story)
    for wrong, right in corrections.items():
        story = correct(story, wrong, right)
    return story
