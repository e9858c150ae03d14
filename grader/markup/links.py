"""Python-Markdown's links and images, where GitHub reads them otherwise."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown, inlinepatterns
from markdown.treeprocessors import InlineProcessor
from markdown.util import ETX, INLINE_PLACEHOLDER_RE, STX

from grader.core.lessons.blocks.syntax import label_key

WRITTEN = "written"
"""The attribute in which code and formulas keep their source, until the tree is cleaned."""

_ESCAPED = re.compile(rf"{STX}(\d+){ETX}")
_TITLE_IN_BRACKETS = re.compile(r"((?:https?|mailto):\S+)\s+\(([^()]*)\)")


def register_links(markdown: Markdown) -> None:
    register = markdown.inlinePatterns.register
    link, image = inlinepatterns.LINK_RE, inlinepatterns.IMAGE_LINK_RE
    register(_Reference(link, markdown), "reference", 170)
    register(_Link(link, markdown), "link", 160)
    register(_ImageReference(image, markdown), "image_reference", 140)
    register(_ShortReference(link, markdown), "short_reference", 130)
    register(_ShortImageReference(image, markdown), "short_image_ref", 125)


class _Link(inlinepatterns.LinkInlineProcessor):
    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        address, title, end, is_found = super().getLink(data, index)
        if title is None and (found := _TITLE_IN_BRACKETS.fullmatch(address)):
            address, title = found.groups()
        return address, title, end, is_found


class _Reference(inlinepatterns.ReferenceInlineProcessor):
    # With a space between them, two pairs of brackets are two links.
    RE_LINK = re.compile(r"\[([^\]]*)\]")

    def evalId(self, data: str, index: int, text: str) -> tuple[str | None, int, bool]:
        """An unknown label is no match at all, so that brackets within it are still tried."""
        label, end, is_found = super().evalId(data, index, text)
        label = label_key(INLINE_PLACEHOLDER_RE.sub(self._as_written, label or ""))
        return label, end, is_found and label in self.md.references

    def _as_written(self, placeholder: re.Match[str]) -> str:
        """Code and escapes have been set aside by now, but a definition's label has them."""
        inline = self.md.treeprocessors["inline"]
        assert isinstance(inline, InlineProcessor)
        kept = inline.stashed_nodes.get(placeholder[1], placeholder[0])
        if isinstance(kept, Element):
            return kept.get(WRITTEN, placeholder[0])
        return _ESCAPED.sub(lambda code: "\\" + chr(int(code[1])), kept)


class _ImageReference(_Reference, inlinepatterns.ImageReferenceInlineProcessor):
    pass


class _ShortReference(_Reference, inlinepatterns.ShortReferenceInlineProcessor):
    def evalId(self, data: str, index: int, text: str) -> tuple[str | None, int, bool]:
        """Brackets that a second label follows hold a link's text, and name nothing."""
        label, end, is_found = super().evalId(data, index, text)
        return label, end, is_found and not self.RE_LINK.match(data, index)


class _ShortImageReference(_ShortReference, inlinepatterns.ShortImageReferenceInlineProcessor):
    pass
