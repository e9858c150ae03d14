"""LaTeX as the MathML that browsers draw by themselves."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element, tostring

from latex2mathml.commands import MATRICES
from latex2mathml.converter import convert_to_element

from grader.core.text.language import later
from grader.markup.allowed import MATH_TAGS

_MALFORMED = later("The formula {formula} is incomplete or malformed, and is shown as code.")
_UNKNOWN = later("The formula {formula} uses {name}, which is not known, and is shown as code.")
# Environments that the converter lacks, and the nearest that it has.
_STAND_INS = {
    **dict.fromkeys(("aligned", "eqnarray", "eqnarray*"), "align*"),
    **dict.fromkeys(("gather", "gather*", "gathered", "multline", "multline*"), "matrix"),
    "dcases": "cases",
}
_ENVIRONMENTS = {"equation", "equation*", *(name[1:] for name in MATRICES)}
_ARITIES = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_OPERATORS = set(":;⌊⌋⌈⌉⟨⟩±×÷…⟹⟸⟺⟶⟵")


class FormulaError(Exception):
    def __init__(self, cause: str, name: str = "") -> None:
        self.cause, self.name = cause, name


def mathml(tex: str, display: str) -> str:
    """Raises `FormulaError` where the converter would fail, or would draw something else."""
    tex = re.sub(
        r"(\\(?:begin|end))\s*\{(.*?)\}", lambda m: f"{m[1]}{{{_STAND_INS.get(m[2], m[2])}}}", tex
    )
    # The converter would set a lone letter in italics.
    tex = re.sub(r"\\mathrm\s*(?:\{(\w)\}|(?<=\s)(\w))", r"\\mathrm{\1\2{}}", tex)
    _check_source(tex)
    math = _converted(tex, display)
    if math.find("mrow/mspace[@linebreak='newline']") is not None:
        # Browsers break lines only in a table.
        math = _converted(rf"\begin{{matrix}}{tex}\end{{matrix}}", display)
    for element in list(math.iter()):
        _mend_text(element)
        _check_element(element)
    for element in list(math.iter()):
        _mend_layout(element, display)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _converted(tex: str, display: str) -> Element:
    try:
        return convert_to_element(tex, display=display)
    except Exception as error:  # Its errors have no common base, and some are Python's own.
        raise FormulaError(_MALFORMED) from error


def _check_source(tex: str) -> None:
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if name not in _ENVIRONMENTS:
            raise FormulaError(_UNKNOWN, rf"\begin{{{name}}}")
    depth = 0
    for token in re.findall(r"\\.|[{}]", tex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
    # A bare % would hide the rest of a one-line formula, as a comment.
    has_percent = "\n" not in tex.strip() and "%" in re.findall(r"\\.|%", tex)
    if depth or has_percent or not tex.strip():
        raise FormulaError(_MALFORMED)


def _check_element(element: Element) -> None:
    text = element.text or ""
    if element.tag != "mtext" and re.match(r"\\.", text):
        raise FormulaError(_UNKNOWN, text)
    for attribute in ("href", "style", "class"):
        if attribute in element.attrib:
            raise FormulaError(_UNKNOWN, f"\\{attribute}")
    if element.tag not in MATH_TAGS or len(element) < _ARITIES.get(element.tag, 0):
        raise FormulaError(_MALFORMED)


def _mend_text(element: Element) -> None:
    if element.tag == "mi" and element.text == "&":
        raise FormulaError(_MALFORMED)
    text = re.sub(r"&#x\w+;", lambda found: html.unescape(found[0]), element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([_$%&#{}])", r"\1", text)
    variant = element.get("mathvariant", "normal")
    if variant != "normal" and not text.startswith("\\"):
        # Chromium knows a bold or a script letter only as a character of its own.
        text = "".join(_styled(character, variant) for character in text)
        del element.attrib["mathvariant"]
    element.text = text


def _mend_layout(element: Element, display: str) -> None:
    if element.tag == "mi" and element.text in _OPERATORS:
        element.tag = "mo"
        element.set("stretchy", "false")
    if (extra := len(element) - _ARITIES.get(element.tag, len(element))) > 0:
        # A matrix comes with its brackets beside it.
        base = Element("mrow")
        base.extend(element[: extra + 1])
        element[: extra + 1] = [base]
    if element.tag == "msub" and element[0].tag == "mo" and _is_name(element[0]):
        element.tag = "munder" if display == "block" else "msub"
    if element.tag == "mtable" and display == "block" and element.find("*/*/mtable") is None:
        element.attrib.setdefault("displaystyle", "true")
    if element.tag in ("mrow", "mtd", "mstyle"):
        _space_names(element)


def _space_names(row: Element) -> None:
    """Keep `n log n` from reading as one word."""
    for index in reversed(range(1, len(row))):
        pair = [
            each[0] if each.tag in ("msub", "msup") else each for each in row[index - 1 : index + 1]
        ]
        if any(each.tag == "mi" and _is_name(each) for each in pair) and all(
            each.tag != "mo" for each in pair
        ):
            row.insert(index, Element("mspace", width="0.167em"))


def _is_name(element: Element) -> bool:
    return len(element.text or "") > 1 and (element.text or "").isalpha()


def _styled(character: str, variant: str) -> str:
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    # Some letters had a code before the rest of their alphabet.
    older = style.replace("FRAKTUR", "BLACK-LETTER")
    for name in (f"MATHEMATICAL {style} {letter}", f"{older} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character
