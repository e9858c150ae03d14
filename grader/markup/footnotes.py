"""Numbers the footnotes that some sections use, and lists them.

The brief and the Debrief each have their own list, so that neither shows the other's notes.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement


def list_footnotes(
    trees: Iterable[Element], notes: Mapping[str, Element], prefix: str
) -> tuple[Element, list[str]]:
    """The list, and the labels in it. Each mark in `trees` gets its number and its link."""
    listed = Element("ol")
    numbers: dict[str, int] = {}
    waiting = list(trees)
    for tree in waiting:
        for mark in tree.findall(".//sup[@data-note]"):
            label = mark.attrib["data-note"]
            if label not in numbers:
                numbers[label] = len(numbers) + 1
                mark.set("id", f"{prefix}-mark:{numbers[label]}")
                listed.append(_item(notes[label], prefix, numbers[label]))
                waiting.append(listed[-1])
            link = SubElement(mark, "a", href=f"#{prefix}:{numbers[label]}")
            link.text = str(numbers[label])
    return listed, list(numbers)


def _item(note: Element, prefix: str, number: int) -> Element:
    item = deepcopy(note)
    item.tag = "li"
    item.set("id", f"{prefix}:{number}")
    last = item[-1] if len(item) and item[-1].tag == "p" else SubElement(item, "p")
    SubElement(last, "a", {"href": f"#{prefix}-mark:{number}", "data-back": str(number)})
    return item
