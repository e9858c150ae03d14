"""A lesson's Markdown, split into its story, sections and runnable examples."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from grader.core.text.charsets import split_lines

KNOWN_SECTIONS = {
    "fun-fact": ("Fun fact", "Le saviez-vous"),
    "watch-out": ("Watch out", "Attention"),
    "think-about-it": ("Think about it", "À méditer", "Réfléchissez"),
    "learning-objectives": ("Learning objectives", "Objectifs", "Objectifs d'apprentissage"),
    "key-concepts": ("Key concepts", "Notions clés", "Concepts clés"),
    "concept-detail": ("Concept detail", "La notion en détail", "Le concept en détail"),
    "if-it-went-wrong": ("If it went wrong", "En cas de problème"),
    "sources": ("Sources",),
    "debrief": ("Debrief", "Bilan", "Débrief", "Débriefing"),
}

_DEBRIEF_WORDS = {"debrief", "debriefing", "débrief", "débriefing", "bilan"}
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*([^`]*?)\s*$")
_HEADING = re.compile(r" {0,3}##[ \t\xa0]+(.*?)(?:\s+#+)?\s*$")


@dataclass(frozen=True)
class Section:
    kind: str
    """A key of KNOWN_SECTIONS, "story" for the opening text, or else "other"."""
    heading: str
    body: str
    line: int
    """The line on which the body starts."""

    @property
    def markdown(self) -> str:
        return f"## {self.heading}\n{self.body}" if self.heading else self.body


@dataclass(frozen=True)
class CodeBlock:
    language: str
    code: str
    first: int
    last: int
    """The lines of its opening and its closing fence."""


@dataclass(frozen=True)
class Example:
    code: CodeBlock
    output: CodeBlock


@dataclass(frozen=True)
class Prose:
    text: str
    original_kinds: tuple[str, ...] = ()
    """For a translation: the kinds of the original's sections, which its headings may not tell."""

    @property
    def sections(self) -> list[Section]:
        lines = split_lines(self.text)
        fenced = {n for block in self.code_blocks() for n in range(block.first, block.last + 1)}
        starts = [(0, "")] + [
            (number, heading[1])
            for number, line in enumerate(lines, 1)
            if number not in fenced and (heading := _HEADING.match(line))
        ]
        ends = [number - 1 for number, _ in starts[1:]] + [len(lines)]
        kinds = ["story", *(_kind(title) for _, title in starts[1:])]
        if len(kinds) == len(self.original_kinds):
            pairs = zip(kinds, self.original_kinds, strict=True)
            kinds = [theirs if own == "other" else own for own, theirs in pairs]
        elif self.original_kinds[-1:] == ("debrief",) and kinds[-1] == "other":
            kinds[-1] = "other" if "debrief" in kinds else "debrief"
        return [
            Section(kind, title, "".join(lines[start:end]), start + 1)
            for kind, (start, title), end in zip(kinds, starts, ends, strict=True)
        ]

    @property
    def story(self) -> str:
        return self.sections[0].body.strip()

    @property
    def brief(self) -> str:
        """All that a learner may read before solving."""
        return "".join(s.markdown for s in self.sections if s.kind != "debrief").strip()

    @property
    def debrief(self) -> str:
        return "".join(s.body for s in self.sections if s.kind == "debrief").strip()

    @property
    def examples(self) -> list[Example]:
        lines = split_lines(self.text)
        blocks = list(self.code_blocks())
        return [
            Example(code, output)
            for code, output in pairwise(blocks)
            if (code.language, output.language) == ("python", "output")
            and not any(map(_HEADING.match, lines[code.last : output.first - 1]))
        ]

    def code_blocks(self) -> Iterator[CodeBlock]:
        lines = split_lines(self.text)
        opening, language, first = "", "", 0
        for number, line in enumerate(lines, 1):
            fence = _FENCE.match(line)
            if fence and not opening:
                opening, language, first = fence[1], fence[2].partition(" ")[0].lower(), number
            elif fence and fence[1].startswith(opening) and not fence[2]:
                code = "".join(lines[first : number - 1])
                indented = lines[first - 1][0] in " \t"
                yield CodeBlock(
                    language, textwrap.dedent(code) if indented else code, first, number
                )
                opening = ""


def _kind(heading: str) -> str:
    def words(text: str) -> list[str]:
        return re.findall(r"\w+", unicodedata.normalize("NFC", text).casefold())

    for kind, spellings in KNOWN_SECTIONS.items():
        if words(heading) in map(words, spellings):
            return kind
    # A Debrief with a subtitle must not slip out as an ordinary section.
    return "debrief" if _DEBRIEF_WORDS.intersection(words(heading)[:1]) else "other"


class Anchors:
    """Names a page's headings for links, as GitHub does, so that a link works in both places."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def take(self, heading: str) -> str:
        """The anchor of the next heading, given its text without markup."""
        anchor = stem = re.sub(r"[^\w -]", "", " ".join(heading.lower().split())).replace(" ", "-")
        repeats = 0
        while anchor in self.taken:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        self.taken.add(anchor)
        return anchor
