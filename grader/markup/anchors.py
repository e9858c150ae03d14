"""Names a page's headings for links, as GitHub does, so that a link works in both places."""

import unicodedata
from xml.etree.ElementTree import Element


class Anchors:
    def __init__(self) -> None:
        self.taken: set[str] = set()

    def take(self, heading: str) -> str:
        """The anchor of the next heading, given its text without markup."""
        anchor = stem = "".join(filter(_is_kept, heading.lower())).replace(" ", "-")
        repeats = 0
        while anchor in self.taken:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        self.taken.add(anchor)
        return anchor


def anchor_text(element: Element) -> str:
    """GitHub names a heading before it draws the formulas and emoji in it."""
    inner = (anchor_text(child) + (child.tail or "") for child in element)
    return element.get("data-source") or (element.text or "") + "".join(inner)


def _is_kept(character: str) -> bool:
    category = unicodedata.category(character)
    return character in " -" or category[0] in "LM" or category in ("Nd", "Nl", "Pc")
