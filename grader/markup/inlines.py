"""Python-Markdown, set up to read what is inside a line as GitHub does."""

import re
from collections.abc import Container
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString, code_escape
from pymdownx import betterem, emoji, escapeall, magiclink, tasklist, tilde

from grader.core.lessons.blocks import syntax
from grader.markup.links import WRITTEN, register_links

Found = tuple[Element | str | None, int | None, int | None]

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
_TEX = r"(?:\\.|[^\\$`])"
# One pattern for all, since whichever starts first hides the others' marks.
_VERBATIM = "|".join(
    [
        r"(?P<escaped>\\[\\`$])",
        r"(?P<dollar>\$)?(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)(?(dollar)\$)",
        r"`++",
        r"(?<!\$)\$\$(?!\$)(?P<display>(?:\\.|[^\\$`]|\$(?!\$))++)\$\$(?!\$)",
        # A price has a digit after its sign, or a space before the next one.
        rf"(?<![^\W_])(?<![$/=])\$(?![\s]|</)(?P<inline>{_TEX}++)(?<!\s)\$(?![^\W_]|\$)",
    ]
)
_HTML = rf"{syntax.TAG}|<!--.*?-->"
# GitHub undoes Markdown's escapes before it reads a formula, so its authors write these.
_TWICE_ESCAPED = re.compile(r"\\(\\)\\(\\)|\\(\\[{}|,;:!%#])|\\([*_])|(\\.)")


def new_markdown() -> Markdown:
    markdown = Markdown(
        output_format="html",
        extensions=[
            TableExtension(use_align_attribute=True),
            betterem.BetterEmExtension(),
            tilde.DeleteSubExtension(no_space=False, punctuation=True),
            tasklist.TasklistExtension(),
            magiclink.MagiclinkExtension(),
            escapeall.EscapeAllExtension(hardbreak=True),
            emoji.EmojiExtension(emoji_index=emoji.gemoji, emoji_generator=_emoji),
        ],
    )
    register = markdown.inlinePatterns.register
    register(_Verbatim(_VERBATIM), "backtick", 190)
    register(escapeall.EscapeAllPattern(rf"\\({_PUNCTUATION})", False, markdown), "escape", 180)
    register(FootnoteMarks(r"\[\^([^\]\s]+)\]", markdown), "footnote", 175)
    register_links(markdown)
    register(_Html(_HTML, markdown), "html", 90)
    markdown.treeprocessors.deregister("prettify")
    return markdown


def verbatim(tag: str, text: str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = AtomicString(text)
    return element


class _Verbatim(InlineProcessor):
    """Code and formulas."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        element = None
        if m["dollar"]:
            element = verbatim("formula", m["code"], display="inline")
        elif code := (m["code"] or "").replace("\n", " "):
            is_padded = code[0] == code[-1] == " " and code.strip()
            element = verbatim("code", code_escape(code[1:-1] if is_padded else code))
        elif tex := m["display"] or m["inline"]:
            tex = _TWICE_ESCAPED.sub(lambda found: "".join(found.groups("")), tex)
            element = verbatim("formula", tex, display="block" if m["display"] else "inline")
        if element is not None:
            element.set(WRITTEN, m[0])
        return element, m.start(), m.end()


class FootnoteMarks(InlineProcessor):
    labels: Container[str] = ()

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        label = f"^{syntax.label_key(self.unescape(m[1]))}"
        if label in self.labels:
            return Element("sup", {"data-note": label}), m.start(), m.end()
        return None, m.start(), m.end()


class _Html(InlineProcessor):
    """Sets a tag aside, to be judged once its line is known."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        return verbatim("raw", self.unescape(m[0])), m.start(), m.end()


def _emoji(_index: str, name: str, alias: str | None, code: str | None, *rest: Any) -> Element:
    """As a character. GitHub's own pictures, such as :octocat:, have none."""
    written = alias or name
    return verbatim("span", rest[0] if code else written, **{"data-source": written})
