"""A formula on one line of plain characters, for where MathML cannot be drawn."""

import re
from xml.etree.ElementTree import Element

_RAISED = dict(zip("0123456789+-−=()ni′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ′", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_ACCENTS = {
    "^": "\u0302",
    "¯": "\u0304",
    "―": "\u0305",
    "~": "\u0303",
    "˙": "\u0307",
    "→": "\u20d7",
}
_SPACED = set("=<>≤≥≠≈≡∈∉⊂⊆→←↦⇒⇔⟹⟺+-−±×÷·⋅∪∩∧∨")


def formula_text(math: Element) -> str:
    return " ".join(_text(math).split())


def _text(element: Element) -> str:
    parts = [_text(child) for child in element]
    match element.tag, parts:
        case "mfrac", [above, below] if element.get("linethickness") == "0":
            return f"{above}, {below}"
        case "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_script(degree, '^', _RAISED)}√{_grouped(base)}"
        case "mover", [base, accent] if accent in _ACCENTS:
            return _grouped(base) + _ACCENTS[accent]
        case "msup" | "mover", [base, above]:
            return base + _script(above, "^", _RAISED)
        case "msub" | "munder", [base, below]:
            return base + _script(below, "_", _LOWERED) + " " * (element[0].tag == "mo")
        case "msubsup" | "munderover", [base, below, above]:
            return f"{base}{_script(below, '_', _LOWERED)}{_script(above, '^', _RAISED)} "
        case "mtable", _:
            return "; ".join(part.strip() for part in parts)
        case "mtr" | "mspace" | "mphantom", _:
            return " ".join(parts) if element.tag == "mtr" else " "
    for index, part in enumerate(parts):
        # A sign that follows nothing, or another operator, belongs to its number.
        is_sign = index == 0 or parts[index - 1].strip() in (*_SPACED, "(", ",")
        if part in _SPACED and not is_sign:
            parts[index] = f" {part} "
        elif part == "," or (part.isalpha() and len(part) > 1 and element[index].tag == "mo"):
            parts[index] = ", " if part == "," else f" {part} "
    return (element.text or "") + "".join(parts)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|.[⁰¹²³⁴-⁹₀-₉]*", text) else f"({text})"


def _script(text: str, sign: str, small: dict[str, str]) -> str:
    text = text.replace(" ", "")
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return sign + (text if len(text) == 1 else f"({text})")
