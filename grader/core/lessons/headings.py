"""A text's headings however they are written, and which of them opens a Debrief."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block

_DEBRIEF = r"d[eé]-?brief(?:ing|age)?s?"
# An everyday word too, so that it takes more to make it a Debrief.
_BILAN = "bilan"
_FILLER = r"(?:(?:\d\w*|[ivx]+|the|a|le|un|final|lesson|part|partie|step|étape|section) )*"
_SUBTITLE = r"[:.,;/|&+()–—]| - "
_HTML_HEADING = re.compile(r"<(h[1-6]|summary)\b[^>]*>(.*?)(?:</\1\s*>|\Z)", re.I | re.DOTALL)
_EMPHASIS = re.compile(
    r"(?:<p[^>]*>)?[^\w*<]*(\*+|_+|<(?:b|i|em|strong)>)(.+?)(?:\1|</(?:b|i|em|strong)>)(.*)"
)


class Sign(IntEnum):
    """How strongly a heading says that it opens the Debrief."""

    NONE = 0
    FAINT = 1
    """Never hidden, but reported if no Debrief is found."""
    POSSIBLE = 2
    """The guess in a text without a plain heading; ordinary text in any other."""
    LIKELY = 3
    """As POSSIBLE, but reported even beside a plain heading."""
    PLAIN = 4


@dataclass(frozen=True)
class Heading:
    first: int
    last: int
    """`first - 1` for one that shares its lines with what follows it."""
    level: int
    text: str
    sign: Sign = Sign.NONE
    is_makeshift: bool = False
    """Whether it only passes for a heading, and so is none unless it opens the Debrief."""
    is_debrief: bool = False
    """Set by the layout, which weighs all the signs of a text."""


def words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", _plain(heading))


def find_headings(document: Block, lines: Sequence[str]) -> list[Heading]:
    """With those that only pass for one, or that a slip has hidden, if they name a Debrief."""
    found: list[Heading] = []
    listed = {inner for each in document.walk() if each.kind == "item" for inner in each.children}
    for block in document.walk():
        if block.kind == "heading":
            is_title = block.size == 1 and block is document.children[0]
            found.append(_markdown_heading(block, is_title))
        elif block.kind == "html":
            found += _html_headings(block)
        if block.kind in ("paragraph", "html", "table"):
            found += _makeshift_debriefs(block, lines, block in listed)
        elif block.kind == "fence" and _has_run_on(block):
            found += _swallowed_debriefs(block, lines)
    return [_among_siblings(each, found[index + 1 :]) for index, each in enumerate(found)]


def _among_siblings(heading: Heading, later: Sequence[Heading]) -> Heading:
    """A `### Bilan` that another `###` follows is one topic of several."""
    if heading.level > 2 and words(heading.text) == [_BILAN]:
        levels = (each.level for each in later if each.level <= heading.level)
        if next(levels, 0) == heading.level:
            return replace(heading, sign=Sign.FAINT)
    return heading


def _plain(heading: str) -> str:
    """Without tags, addresses, footnote marks and emoji names."""
    text = re.sub(r"<[^<>]*>|(?<=\])\([^()]*\)|\[\^[^\]]*\]|(?<!\w):[\w+-]+:", "", heading)
    return unicodedata.normalize("NFKC", html.unescape(text)).casefold()


def _name(heading: str) -> str:
    """Its words, without the numbers and articles that lead up to them."""
    return re.sub(f"^{_FILLER}", "", " ".join(words(heading)).replace("de brief", "debrief"))


def _sign(heading: str, level: int, is_title: bool = False) -> Sign:
    """`is_title`: whether it may be the lesson's title, as is "Debriefing the pilots"."""
    parts = [_name(part) for part in re.split(_SUBTITLE, _plain(heading))]
    first = next((part for part in parts if _name(f"{part} {_BILAN}") != _BILAN), "")
    if re.fullmatch(_DEBRIEF if is_title else f"{_DEBRIEF}(?: .*)?", first):
        return Sign.PLAIN
    if first in (_BILAN, f"{_BILAN} final"):
        return Sign.PLAIN if level <= 2 else Sign.POSSIBLE
    # In backticks, the word is a name in the lesson's code.
    said = _name(syntax.CODE_SPAN.sub("", heading)).split()
    if any(re.fullmatch(_DEBRIEF, word) for word in said):
        return Sign.NONE if is_title else Sign.LIKELY
    if is_title or _BILAN not in said:
        return Sign.NONE
    # After an article, as in "Le bilan carbone", it is a subject of its own.
    if level == 2 and said[0] == _BILAN and not {"le", "un"} & {*words(heading)[:2]}:
        return Sign.LIKELY
    is_name = said[-1] == _BILAN and (level <= 2 or len(said) <= 2)
    return Sign.POSSIBLE if is_name or _BILAN in parts else Sign.FAINT


def _markdown_heading(block: Block, is_title: bool) -> Heading:
    # An underline takes the whole paragraph above it, of which only the end was meant.
    signs = [_sign(line, block.size, is_title) for line in block.lines]
    if (sign := max(signs, default=Sign.NONE)) >= Sign.POSSIBLE:
        index = signs.index(sign)
        text = block.lines[index].strip()
        return Heading(block.first + index, block.last, block.size, text, sign)
    return Heading(block.first, block.last, block.size, " ".join(block.text.split("\n")), sign)


def _html_headings(block: Block) -> Iterator[Heading]:
    text = block.text
    for found in _HTML_HEADING.finditer(text):
        is_summary = found[1].lower() == "summary"
        level = 2 if is_summary else int(found[1][1])
        title = " ".join(found[2].split())
        sign = _sign(title, 3 if is_summary else level)
        is_makeshift = is_summary or bool(block.mark)
        if sign or not is_makeshift:
            first = block.first + (0 if is_summary else text.count("\n", 0, found.start()))
            has_own_lines = not is_summary and not text[found.end() :].partition("\n")[0].strip()
            last = block.first + text.count("\n", 0, found.end()) if has_own_lines else first - 1
            yield Heading(first, last, level, title, sign, is_makeshift)


def _makeshift_debriefs(block: Block, lines: Sequence[str], is_listed: bool) -> Iterator[Heading]:
    for index, line in enumerate(map(str.strip, block.lines)):
        if not re.search("brief|bilan", line, re.IGNORECASE):
            continue
        number = block.first + index
        below = "".join(lines[number : number + 1])
        if hashes := re.match(r"(#{1,6})\s*(.*)", line):
            level = len(hashes[1])
            if sign := _sign(hashes[2], level, is_title=level == 1):
                yield Heading(number, number, level, hashes[2], sign, True)
        elif syntax.UNDERLINE.match(below.strip()) and (sign := _sign(line, 2, is_title=True)):
            yield Heading(number, number + 1, 2, line, sign, True)
        elif _HTML_HEADING.search(bare := syntax.CODE_SPAN.sub("code", line)):
            if block.kind == "paragraph":
                yield from _named_in_html(Block("html", number, number, [bare]))
        elif block.kind != "table" and (label := _label(block, index)):
            # In a list, it is more likely an entry of a glossary.
            yield replace(label, sign=Sign.FAINT) if is_listed else label


def _label(block: Block, index: int) -> Heading | None:
    """A line such as `*Debrief*` or `Debrief:`, or the like at the start of a paragraph."""
    line, number = block.lines[index].strip(), block.first + index
    if emphasis := _EMPHASIS.match(line):
        text, rest = emphasis[2], emphasis[3]
        has_stop = bool(re.search(r"[:.]\s*$", text) or re.match(r"\s*[:.–—]", rest))
    elif block.kind == "paragraph" and "](" not in line and not (index and line[0].islower()):
        text, colon, rest = line.partition(":")
        has_stop = bool(colon)
    else:
        return None
    sign = min(_sign(syntax.CODE_SPAN.sub("code", text), 3), Sign.LIKELY)
    is_alone = not words(rest)
    # Unless it stands out as a heading does, more words than the name make it a sentence.
    is_name = len(_name(text).split()) == 1 or (emphasis and is_alone)
    if is_name and is_alone and sign:
        return Heading(number, number, 2, text, sign, True)
    if is_name and index == 0 and has_stop and sign == Sign.LIKELY:
        return Heading(number, number - 1, 2, text, Sign.POSSIBLE, True)
    return None


def _named_in_html(block: Block) -> Iterator[Heading]:
    return (replace(each, is_makeshift=True) for each in _html_headings(block) if each.sign)


def _has_run_on(fence: Block) -> bool:
    """Whether its end was forgotten: then it has none, or has taken the next block's."""
    opening = re.compile(rf"{re.escape(fence.mark)}\w")
    return fence.lacks_end or any(map(opening.match, fence.lines))


def _swallowed_debriefs(fence: Block, lines: Sequence[str]) -> Iterator[Heading]:
    inside = Block("html", fence.first + 1, fence.last, fence.lines)
    yield from _makeshift_debriefs(inside, lines, is_listed=False)
    yield from _named_in_html(inside)
