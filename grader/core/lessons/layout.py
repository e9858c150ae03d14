"""A text's blocks, divided among its sections: the one parse that all readers of prose share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from grader.core.lessons.blocks.block import Block
from grader.core.lessons.blocks.parser import parse_blocks
from grader.core.lessons.definitions import DEFINITIONS, used_definitions, written_alone
from grader.core.lessons.headings import Heading, Sign, find_headings, words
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
    def __init__(
        self, text: str, original_kinds: Sequence[str], original: "Layout | None", withholds: bool
    ) -> None:
        self.lines = split_lines(text)
        self._withholds = withholds
        self._parse(Sign.PLAIN)
        if withholds and not self._has_debrief_heading():
            if any(heading.sign >= Sign.POSSIBLE for heading in self._candidates):
                self._parse(Sign.POSSIBLE)
            if original:
                self._follow(original)
        self.definitions: dict[str, Block] = {}
        """By label, of which a footnote's starts with ^. The first of a name counts."""
        for block in self.document.walk():
            if block.kind in DEFINITIONS:
                self.definitions.setdefault(block.mark, block)
        starts = [Heading(1, 0, 2, ""), *self._section_headings()]
        ends = [start.first - 1 for start in starts[1:]] + [len(self.lines)]
        own = ["story", *map(_kind, starts[1:])]
        is_in_step = _are_in_step(own, original_kinds) and _are_alike(starts, original)
        kinds = _as_in_original(own, original_kinds, is_in_step)
        blocks = self.document.children
        self.stretches = [
            Stretch(kind, start, end, [b for b in blocks if start.first <= b.first <= end])
            for kind, start, end in zip(kinds, starts, ends, strict=True)
        ]
        self.guesses = [
            start
            for kind, start in zip(kinds, starts, strict=True)
            if kind == "debrief" and start.sign < Sign.PLAIN
            if start.is_debrief or not is_in_step
        ]
        """The headings that are taken for the Debrief's without plainly being so."""
        self.lacks_debrief = "debrief" in original_kinds and "debrief" not in kinds
        """Of a translation: whether the original has one, and none is found here."""

    def suspects(self) -> list[Heading]:
        """The headings that are shown to all, and yet may open a Debrief."""
        hidden = [each for each in self.stretches if each.kind == "debrief"]
        least = Sign.LIKELY if hidden else Sign.FAINT
        return [
            heading
            for heading in self._candidates
            if self._withholds and heading.sign >= least
            if not any(self._is_within(heading, stretch) for stretch in hidden)
        ]

    def _is_within(self, heading: Heading, stretch: Stretch) -> bool:
        """Or right above it, as a `<summary>` may be."""
        between = self.lines[heading.first : stretch.heading.first - 1]
        only_tags = all(re.fullmatch(r"\s*(<summary>.*</summary>\s*)?", each) for each in between)
        return heading.first <= stretch.last and only_tags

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

    def _has_debrief_heading(self) -> bool:
        return any(heading.is_debrief for heading in self.headings)

    def _parse(self, least: Sign) -> None:
        """Each Debrief starts a block of its own, whatever was left open above it."""
        cuts: dict[int, Heading] = {}
        while True:
            self.document = parse_blocks(self.lines, cuts)
            self._candidates = find_headings(self.document, self.lines)
            weighed = (
                replace(each, is_debrief=self._withholds and each.sign >= least)
                for each in sorted(self._candidates, key=lambda each: each.sign)
            )
            found = [each for each in weighed if each.is_debrief or not each.is_makeshift]
            by_line = cuts | {h.first: h for h in found if h.is_debrief or h.first not in cuts}
            self.headings = [by_line[line] for line in sorted(by_line)]
            starts = {*cuts, *(block.first for block in self.document.children)}
            buried = [h for h in self.headings if h.is_debrief and h.first not in starts]
            if not buried:
                return
            cuts |= {heading.first: heading for heading in buried}

    def _follow(self, original: "Layout") -> None:
        """A translation may head its Debrief in unknown words, but in the same place."""
        if [h.level for h in self.headings] != [h.level for h in original.headings]:
            return
        if _are_in_step([*map(_kind, self.headings)], [*map(_kind, original.headings)]):
            self.headings = [
                replace(own, sign=Sign.PLAIN, is_debrief=True) if theirs.is_debrief else own
                for own, theirs in zip(self.headings, original.headings, strict=True)
            ]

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
def lay_out(
    text: str, original_kinds: tuple[str, ...], original: Layout | None, withholds: bool
) -> Layout:
    return Layout(text, original_kinds, original, withholds)


def _kind(heading: Heading) -> str:
    if heading.is_debrief:
        return "debrief"
    kind = _kinds_by_words().get(tuple(words(heading.text)), "other")
    return "other" if kind == "debrief" else kind


@lru_cache(maxsize=1)
def _kinds_by_words() -> dict[tuple[str, ...], str]:
    return {tuple(words(name)): kind for kind, names in KNOWN_SECTIONS.items() for name in names}


def _are_in_step(kinds: Sequence[str], original: Sequence[str]) -> bool:
    """Whether a translation's Debrief can be told by its place alone."""
    return len(kinds) == len(original) and all(
        own in ("other", theirs) or (theirs == "other" and own != "debrief")
        for own, theirs in zip(kinds, original, strict=True)
    )


def _are_alike(starts: Sequence[Heading], original: Layout | None) -> bool:
    """An added `##` section must not pass for a Debrief that the original heads otherwise."""
    return original is None or all(
        own.is_debrief or (own.level == theirs.heading.level and not theirs.heading.is_makeshift)
        for own, theirs in zip(starts, original.stretches, strict=True)
        if theirs.kind == "debrief"
    )


def _as_in_original(kinds: list[str], original: Sequence[str], is_in_step: bool) -> list[str]:
    unknown = [index for index, kind in enumerate(kinds) if kind == "other"]
    if not is_in_step and unknown and "debrief" in original and "debrief" not in kinds:
        # Any of these may be it, and to hide too much does less harm.
        start = min(original.index("debrief") - max(len(original) - len(kinds), 0), unknown[-1])
        kinds = ["debrief" if i in unknown and i >= start else k for i, k in enumerate(kinds)]
    if len(kinds) != len(original):
        return kinds
    return [
        theirs if own == "other" and (is_in_step or theirs != "debrief") else own
        for own, theirs in zip(kinds, original, strict=True)
    ]
