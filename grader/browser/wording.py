"""What the page says where the terminal names a command, as the page has buttons for those."""

from grader.core.text.language import later

FOR_THE_PAGE = {
    "Save your work in it, or start afresh with: bugkata reset": later(
        "Write your code in it, or press Reset to start afresh."
    ),
    "The checks look for this exact name. For a fresh copy, run: bugkata start": later(
        "The checks look for this exact name. Press Reset for a fresh copy."
    ),
    "A breakpoint() is left in. It works under bugkata debug; take it out before you check.": later(
        "A breakpoint() is left in. Take it out, and press Step through to watch the code run."
    ),
    "Every check passes. Collect your XP with: bugkata check": later(
        "Every check passes. Press Run checks to collect your XP."
    ),
    "{source} holds no bugkata progress, or was cut short; nothing was imported. "
    "Make the file again with: bugkata progress export FILE": later(
        "{source} holds no bugkata progress, or was cut short; nothing was imported. "
        "Export it again."
    ),
}
