"""A text's headings however they are written, and which of them opens a Debrief."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block

_DEBRIEF = r"d[eé]-?brief(?:ing|age)?s?"
# An everyday word too, so that it takes more to make it a Debrief.
_BILAN = "bilan"
_FILLER = r"(?:(?:\d\w*|[ivx]+|the|a|le|un|final|lesson|part|partie|step|étape|section) )*"
_SEPARATOR = r"[:.,;/|&+()–—]| - | and | et "
_HTML_HEADING = re.compile(r"<(h[1-6]|summary)\b[^>]*>(.*?)(?:</\1\s*>|\Z)", re.I | re.DOTALL)
_BOLD = re.compile(r"(?:<p[^>]*>)?[^\w*<]*(\*\*|__|<b>|<strong>)(.+?)(?:\1|</b>|</strong>)(.*)")


@dataclass(frozen=True)
class Heading:
    first: int
    last: int
    """`first - 1` for one that shares its lines with what follows it."""
    level: int
    text: str
    is_debrief: bool = False


def words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", _plain(heading))


def mentions_debrief(heading: str) -> bool:
    return any(re.fullmatch(_DEBRIEF, word) for word in words(heading))


def find_headings(document: Block, lines: Sequence[str]) -> Iterator[Heading]:
    """With those that only pass for one, or that a slip has hidden, if they name a Debrief."""
    for block in document.walk():
        if block.kind == "heading":
            is_title = block.size == 1 and block is document.children[0]
            yield _markdown_heading(block, is_title)
        elif block.kind == "html":
            yield from _html_headings(block)
        if block.kind in ("paragraph", "html", "table"):
            yield from _makeshift_debriefs(block, lines)
        elif block.kind == "fence" and _has_run_on(block):
            yield from _swallowed_debriefs(block, lines)


def _plain(heading: str) -> str:
    """Without tags, addresses, footnote marks and emoji names."""
    text = re.sub(r"<[^<>]*>|(?<=\])\([^()]*\)|\[\^[^\]]*\]|(?<!\w):[\w+-]+:", "", heading)
    return unicodedata.normalize("NFKC", html.unescape(text)).casefold()


def _names_debrief(heading: str, level: int, may_go_on: bool = True) -> bool:
    """`may_go_on` lets other words follow, as in "Debrief of the till"."""
    more = "(?: .*)?" if may_go_on else ""
    name = f"{_DEBRIEF}{more}|{_BILAN}{more if level == 2 else ''}"
    parts = [" ".join(words(part)) for part in re.split(_SEPARATOR, _plain(heading))]
    # "Le bilan carbone" is a subject of its own.
    is_subject = re.compile(rf"(?:le|un) {_BILAN} (?!final$)").match
    return any(
        re.fullmatch(f"{_FILLER}(?:{name})", part.replace("de brief", "debrief"))
        for part in parts
        if not is_subject(part)
    )


def _markdown_heading(block: Block, is_title: bool) -> Heading:
    # An underline takes the whole paragraph above it, of which only the end was meant.
    for number, line in enumerate(block.lines, block.first):
        if _names_debrief(line, block.size, may_go_on=not is_title):
            return Heading(number, block.last, block.size, line.strip(), True)
    return Heading(block.first, block.last, block.size, " ".join(block.text.split("\n")))


def _html_headings(block: Block) -> Iterator[Heading]:
    text = block.text
    for found in _HTML_HEADING.finditer(text):
        is_summary = found[1].lower() == "summary"
        level = 2 if is_summary else int(found[1][1])
        title = " ".join(found[2].split())
        is_debrief = _names_debrief(title, 3 if is_summary else level)
        if is_debrief or not (is_summary or block.mark):
            first = block.first + (0 if is_summary else text.count("\n", 0, found.start()))
            has_own_lines = not is_summary and not text[found.end() :].partition("\n")[0].strip()
            last = block.first + text.count("\n", 0, found.end()) if has_own_lines else first - 1
            yield Heading(first, last, level, title, is_debrief)


def _makeshift_debriefs(block: Block, lines: Sequence[str]) -> Iterator[Heading]:
    for index, line in enumerate(map(str.strip, block.lines)):
        if not re.search("brief|bilan", line, re.IGNORECASE):
            continue
        number = block.first + index
        below = "".join(lines[number : number + 1])
        if hashes := re.match(r"(#{1,6})\s*(.*)", line):
            if _names_debrief(hashes[2], len(hashes[1]), may_go_on=len(hashes[1]) > 1):
                yield Heading(number, number, len(hashes[1]), hashes[2], True)
        elif syntax.UNDERLINE.match(below.strip()) and _names_debrief(line, 2, may_go_on=False):
            yield Heading(number, number + 1, 2, line, True)
        elif (bold := _BOLD.match(line)) and block.kind != "table":
            is_alone = not words(bold[3])
            has_stop = re.search(r"[:.]\s*$", bold[2]) or re.match(r"\s*[:.–—]", bold[3])
            is_label = index == 0 and mentions_debrief(bold[2]) and has_stop
            if (is_alone or is_label) and _names_debrief(bold[2], 3, may_go_on=False):
                yield Heading(number, number - (not is_alone), 2, bold[2], True)
        elif block.kind == "paragraph":
            lone = Block("html", number, number, [syntax.CODE_SPAN.sub("code", line)])
            yield from (each for each in _html_headings(lone) if each.is_debrief)


def _has_run_on(fence: Block) -> bool:
    """Whether its end was forgotten: then it has none, or has taken the next block's."""
    opening = re.compile(rf"{re.escape(fence.mark)}\w")
    return fence.lacks_end or any(map(opening.match, fence.lines))


def _swallowed_debriefs(fence: Block, lines: Sequence[str]) -> Iterator[Heading]:
    inside = Block("html", fence.first + 1, fence.last, fence.lines)
    yield from _makeshift_debriefs(inside, lines)
    yield from (each for each in _html_headings(inside) if each.is_debrief)
