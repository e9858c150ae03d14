"""From any HTML to a tree that holds only what is allowed."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

import nh3

from grader.markup import allowed

_CLEANER = nh3.Cleaner(
    tags=allowed.TAGS,
    attributes=allowed.ATTRIBUTES,
    generic_attribute_prefixes={"data-"},
    link_rel=None,
    url_schemes=allowed.SCHEMES,
)
# Deeper tags are unwrapped, so that nothing that walks the tree runs out of stack.
_DEEPEST = 120


def clean_tree(html: str) -> Element:
    """The cleaner also closes what was left open, as a browser would."""
    reader = _Reader()
    reader.feed(f"<div>{_CLEANER.clean(html)}</div>")
    reader.close()
    return reader.builder.close()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._depth += 1
        if self._depth < _DEEPEST:
            self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in allowed.VOID_TAGS:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._depth < _DEEPEST:
            self.builder.end(tag)
        self._depth -= 1

    def handle_data(self, data: str) -> None:
        self.builder.data(data)
