"""A text's blocks, divided among its sections: the one parse that all readers of prose share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.core.lessons.blocks.block import Block
from grader.core.lessons.blocks.parser import parse_blocks
from grader.core.lessons.definitions import DEFINITIONS, used_definitions, written_alone
from grader.core.lessons.headings import Heading, find_headings, words
from grader.core.lessons.prose import KNOWN_SECTIONS
from grader.core.text.charsets import split_lines

_WRAPPER = re.compile(r"<(/?)(details|div|table|blockquote)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Stretch:
    """One section's share of the text."""

    kind: str
    heading: Heading
    """For the story: an empty one, above the first line."""
    last: int
    blocks: list[Block]
    """Its heading's too."""


class Layout:
    def __init__(self, text: str, original_kinds: Sequence[str], original: "Layout | None") -> None:
        self.lines = split_lines(text)
        self._parse()
        if original and not any(heading.is_debrief for heading in self.headings):
            self._follow(original)
        self.definitions: dict[str, Block] = {}
        """By label, of which a footnote's starts with ^. The first of a name counts."""
        for block in self.document.walk():
            if block.kind in DEFINITIONS:
                self.definitions.setdefault(block.mark, block)
        starts = [Heading(1, 0, 2, ""), *self._section_headings()]
        ends = [start.first - 1 for start in starts[1:]] + [len(self.lines)]
        kinds = _as_in_original(["story", *map(_kind, starts[1:])], original_kinds)
        blocks = self.document.children
        self.stretches = [
            Stretch(kind, start, end, [b for b in blocks if start.first <= b.first <= end])
            for kind, start, end in zip(kinds, starts, ends, strict=True)
        ]

    def source(self, stretches: Sequence[Stretch], with_headings: bool) -> str:
        """Their Markdown, with the definitions that they use and no others."""
        unused, borrowed = self._definitions_for(stretches)
        text = ""
        for stretch in stretches:
            first = stretch.heading.first if with_headings else stretch.heading.last + 1
            numbers = range(first, stretch.last + 1)
            part = "".join("\n" if n in unused else self.lines[n - 1] for n in numbers)
            # Only a heading with hashes can stand right under any text.
            text += part if part.startswith("#") or text.endswith("\n\n") else f"\n{part}"
        parts = [text, *(written_alone(each, self.lines) for each in borrowed)]
        return re.sub(r"\A\s*\n", "", "\n\n".join(part.rstrip() for part in parts))

    def public_lines(self) -> list[int]:
        """The numbers of the lines that a learner may read before solving."""
        stretches = [each for each in self.stretches if each.kind != "debrief"]
        unused, borrowed = self._definitions_for(stretches)
        own = {n for each in stretches for n in range(each.heading.first, each.last + 1)}
        return sorted((own - unused).union(*(range(b.first, b.last + 1) for b in borrowed)))

    def _definitions_for(self, stretches: Sequence[Stretch]) -> tuple[set[int], list[Block]]:
        """The lines of their own that they do not use, and those that they use from elsewhere."""
        blocks = [block for stretch in stretches for block in stretch.blocks]
        used = used_definitions(blocks, self.definitions)
        own = [each for block in blocks for each in block.walk() if each.kind in DEFINITIONS]
        unused = {n for each in own if each not in used for n in range(each.first, each.last + 1)}
        return unused, [each for each in used if each not in own or each.first in unused]

    def _parse(self) -> None:
        """Each Debrief starts a block of its own, whatever was left open above it."""
        cuts: dict[int, Heading] = {}
        while True:
            self.document = parse_blocks(self.lines, cuts)
            found = sorted(find_headings(self.document, self.lines), key=lambda h: h.is_debrief)
            by_line = cuts | {h.first: h for h in found if h.is_debrief or h.first not in cuts}
            self.headings = [by_line[line] for line in sorted(by_line)]
            starts = {*cuts, *(block.first for block in self.document.children)}
            buried = [h for h in self.headings if h.is_debrief and h.first not in starts]
            if not buried:
                return
            cuts |= {heading.first: heading for heading in buried}

    def _follow(self, original: "Layout") -> None:
        """A translation may head its Debrief in unknown words, but in the same place."""
        if [h.level for h in self.headings] == [h.level for h in original.headings]:
            pairs = zip(self.headings, original.headings, strict=True)
            self.headings = [replace(own, is_debrief=theirs.is_debrief) for own, theirs in pairs]

    def _section_headings(self) -> Iterator[Heading]:
        starts = {block.first for block in self.document.children}
        outer = {b.first for b in self.document.children if b.kind in ("heading", "html")}
        outer -= self._wrapped_lines()
        debrief: Heading | None = None
        for heading in self.headings:
            if debrief and heading.level > min(debrief.level, 2):
                continue
            if heading.is_debrief and heading.first in starts:
                debrief = heading
                yield heading
            elif heading.first in outer and (debrief or heading.level == 2):
                debrief = None
                yield heading

    def _wrapped_lines(self) -> set[int]:
        """Those inside `<details>` and its like, which a new section would cut in two."""
        wrapped: set[int] = set()
        opened: list[int] = []
        for block in self.document.children:
            for closes, _ in _WRAPPER.findall(block.text) if block.kind == "html" else ():
                if not closes:
                    opened.append(block.first)
                elif opened:
                    wrapped.update(range(opened.pop() + 1, block.first + 1))
        return wrapped


# A site reads each lesson once for each of its languages.
@lru_cache(maxsize=2048)
def lay_out(text: str, original_kinds: tuple[str, ...], original: Layout | None) -> Layout:
    return Layout(text, original_kinds, original)


def _kind(heading: Heading) -> str:
    if heading.is_debrief:
        return "debrief"
    return _kinds_by_words().get(tuple(words(heading.text)), "other")


@lru_cache(maxsize=1)
def _kinds_by_words() -> dict[tuple[str, ...], str]:
    return {tuple(words(name)): kind for kind, names in KNOWN_SECTIONS.items() for name in names}


def _as_in_original(kinds: list[str], original: Sequence[str]) -> list[str]:
    if len(kinds) == len(original):
        return [
            theirs if own == "other" else own for own, theirs in zip(kinds, original, strict=True)
        ]
    if original and (original[-1], kinds[-1]) == ("debrief", "other") and "debrief" not in kinds:
        return [*kinds[:-1], "debrief"]
    return kinds
