"""A lesson's Markdown, split into its story, sections and runnable examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.core.lessons.blocks.block import Block
    from grader.core.lessons.layout import Layout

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
    original: "Prose | None" = None
    """For a translation: tells the same, and is not parsed until that is needed."""
    withholds: bool = True
    """False where there is nothing to solve, and so no Debrief."""

    @cached_property
    def layout(self) -> "Layout":
        # Most commands never look at the prose, and need not load its parser.
        from grader.core.lessons.layout import lay_out

        original = self.original.layout if self.original else None
        kinds = tuple(each.kind for each in original.stretches) if original else ()
        return lay_out(self.text, kinds or self.original_kinds, original, self.withholds)

    @property
    def sections(self) -> list[Section]:
        lines = self.layout.lines
        return [
            Section(
                s.kind, s.heading.text, "".join(lines[s.heading.last : s.last]), s.heading.last + 1
            )
            for s in self.layout.stretches
        ]

    @cached_property
    def story(self) -> str:
        return self.layout.source(self.layout.stretches[:1], with_headings=False)

    @cached_property
    def brief(self) -> str:
        """All that a learner may read before solving."""
        stretches = [each for each in self.layout.stretches if each.kind != "debrief"]
        return self.layout.source(stretches, with_headings=True)

    @cached_property
    def debrief(self) -> str:
        stretches = [each for each in self.layout.stretches if each.kind == "debrief"]
        return self.layout.source(stretches, with_headings=False)

    def debrief_under(self, title: str) -> str:
        """With a heading that is high enough to keep all its own headings inside it."""
        is_top = any(s.kind == "debrief" and s.heading.level == 1 for s in self.layout.stretches)
        return f"{'#' if is_top else '##'} {title}\n\n{self.debrief}"

    @property
    def examples(self) -> list[Example]:
        return [
            Example(code, output)
            for stretch in self.layout.stretches
            for code, output in pairwise(_fenced(stretch.blocks))
            if (code.language, output.language) == ("python", "output")
        ]

    def code_blocks(self) -> Iterator[CodeBlock]:
        return _fenced([self.layout.document])


def _fenced(blocks: "list[Block]") -> Iterator[CodeBlock]:
    for each in (inner for block in blocks for inner in block.walk() if inner.kind == "fence"):
        code = "".join(f"{line}\n" for line in each.lines)
        yield CodeBlock(each.info, code, each.first, each.last)
