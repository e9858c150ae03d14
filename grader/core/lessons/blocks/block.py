"""One node of the tree of blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "document",
    "quote",
    "list",
    "item",
    "footnote",
    "paragraph",
    "heading",
    "table",
    "rule",
    "fence",
    "code",
    "html",
    "link",
]


@dataclass(eq=False)
class Block:
    kind: Kind
    first: int
    last: int
    lines: list[str] = field(default_factory=list)
    """Its own text, without the marks and indents of the blocks around it."""
    children: list["Block"] = field(default_factory=list)
    mark: str = ""
    """An item's or a fence's marker, a definition's label, or the pattern that ends some HTML."""
    size: int = 0
    """A heading's level, or the indent of an item's or a fence's content."""
    info: str = ""
    """A fence's language, or a link definition's address."""
    title: str = ""
    """A link definition's."""
    lacks_end: bool = False
    """Of a fence, or of HTML that needs an end: whether that never came."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()
