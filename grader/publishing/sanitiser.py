"""The last word on what HTML from a lesson may contain."""

from collections.abc import Callable

import nh3
from markupsafe import Markup

from grader.markup import allowed
from grader.markup.addresses import scheme_of
from grader.markup.elements import ALERTS
from grader.publishing.code_html import TOKEN_CLASSES

Relink = Callable[[str], str | None]
"""Gives the address to publish for one that a lesson wrote, or None to drop it."""

_TAGS = allowed.TAGS - {"h1"}
_ATTRIBUTES = {**allowed.ATTRIBUTES, "math": {"display", "tabindex"}}
# Any other class would let a lesson's text pass for the site's own controls.
_CLASSES = {
    *TOKEN_CLASSES,
    *("snippet", "output", "task-list-item", "formula-inline", "formula-block"),
    *("footnotes", "footnote-mark", "footnote-back"),
    *("alert", "alert-title", *(f"alert-{kind}" for kind in ALERTS)),
}
_FORCED = {
    # Whatever scrolls sideways must be within reach of the keyboard.
    "pre": {"tabindex": "0"},
    "table": {"tabindex": "0"},
    "input": {"type": "checkbox"},
}


def sanitised(html: str, relink: Relink) -> Markup:
    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "class":
            return " ".join(name for name in value.split() if name in _CLASSES) or None
        if attribute == "id" and ":" in value and not value.startswith(("note", "debrief-note")):
            # The site's own ids have a colon.
            return None
        if attribute == "src" and scheme_of(value):
            return None
        return relink(value) if attribute in ("href", "src") else value

    cleaned = nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=keep,
        set_tag_attribute_values=_FORCED,
        url_schemes=allowed.SCHEMES,
    )
    return Markup(cleaned.strip())
