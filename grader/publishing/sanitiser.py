"""What HTML from a lesson may contain."""

from collections.abc import Callable

import nh3
from markupsafe import Markup

from grader.publishing.code_html import TOKEN_CLASSES

Relink = Callable[[str], str | None]
"""Gives the address to publish for one that a lesson wrote, or None to drop it."""

_TAGS = {
    *("p", "br", "hr", "h2", "h3", "h4", "h5", "h6", "blockquote", "details", "summary"),
    *("a", "img", "em", "strong", "b", "i", "s", "del", "ins", "mark", "sub", "sup", "abbr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tr", "th", "td"),
    *("pre", "code", "kbd", "samp", "span", "figure", "figcaption"),
}
_ATTRIBUTES = {
    "a": {"href", "title"},
    "abbr": {"title"},
    "figure": {"class"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start"},
    "span": {"class"},
    "td": {"align"},
    "th": {"align"},
}
# Any other class would let a lesson's text pass for the site's own controls.
_CLASSES = TOKEN_CLASSES | {"snippet", "output"}


def sanitised(html: str, relink: Relink) -> Markup:
    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "class":
            return " ".join(name for name in value.split() if name in _CLASSES) or None
        return relink(value) if attribute in ("href", "src") else value

    # Whatever scrolls sideways must be within reach of the keyboard.
    scrolls = {"tabindex": "0"}
    return Markup(
        nh3.clean(
            html,
            tags=_TAGS,
            attributes=_ATTRIBUTES,
            attribute_filter=keep,
            set_tag_attribute_values={"pre": scrolls, "table": scrolls},
            url_schemes={"http", "https", "mailto"},
        )
    )
