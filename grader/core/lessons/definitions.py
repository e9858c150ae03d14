"""Which footnotes and link definitions a part of a text needs, wherever they stand."""

import re
from collections.abc import Iterable, Mapping, Sequence

from grader.core.lessons.blocks import syntax
from grader.core.lessons.blocks.block import Block

DEFINITIONS = ("footnote", "link")

# Brackets that an address or a second label follows hold a link's text, and name nothing.
_LABEL = re.compile(r"(?<!\\)\[((?:[^\[\]\\]|\\.)+)\](\([^\s()]*\)|(?=(\[[^\]]+\])))?", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def used_definitions(blocks: Iterable[Block], definitions: Mapping[str, Block]) -> list[Block]:
    """In the order of their first use. A footnote may need others."""
    used: dict[str, Block] = {}
    waiting = list(blocks) if definitions else []
    for block in waiting:
        for label in _labels(block, definitions):
            if label not in used:
                used[label] = definitions[label]
                waiting += used[label].children
    return list(used.values())


def written_alone(definition: Block, lines: Sequence[str]) -> str:
    """Its source, without the marks of a quote or a list that it stands in."""
    if definition.kind == "link":
        return definition.text
    first, *rest = lines[definition.first - 1 : definition.last]
    column = first.find("[^")
    return first[column:] + "".join(re.sub(rf"^[> ]{{0,{column}}}", "", line) for line in rest)


def _labels(block: Block, definitions: Mapping[str, Block]) -> Iterable[str]:
    if block.kind in ("paragraph", "heading", "table"):
        text = _COMMENT.sub("", syntax.CODE_SPAN.sub(_without_brackets, block.text))
        for found in _LABEL.finditer(text):
            label = syntax.label_key(found[1])
            if label in definitions and (label[0] == "^" or not (found[2] or found[3])):
                yield label
    elif block.kind != "footnote":
        for child in block.children:
            yield from _labels(child, definitions)


def _without_brackets(code: re.Match[str]) -> str:
    """Code names no label, though it may be a part of one."""
    return re.sub(r"[\[\]]", " ", code[0])
