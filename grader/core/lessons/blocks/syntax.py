"""How each kind of block is spelled."""

import re

# French keyboards slip a no-break space in after the hashes.
HEADING = re.compile(r"(#{1,6})(?:[ \t\xa0]+(.*))?$")
UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*$")
RULE = re.compile(r"([-*_])[ \t]*(?:\1[ \t]*){2,}$")
FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,})[ \t]*([^\s]*)")
ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])(?=[ \t]|$)")
FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]:")
TABLE_RULE = re.compile(r"\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*\|?[ \t]*$")
LINK_DEFINITION = re.compile(
    r"""\[(?!\s*\])(?P<label>(?:[^\[\]\\]|\\.){1,999})\]:\s*+
    (?:<(?P<bracketed>(?:[^<>\n\\]|\\.)*)>|(?P<address>[^\s<]\S*+))
    (?:\s+(?P<title>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\)))?
    [ \t]*(?:\n|\Z)""",
    re.VERBOSE | re.DOTALL,
)
CODE_SPAN = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)", re.DOTALL)
ATTRIBUTE = r"""\s+([A-Za-z_:][\w.:-]*)(?:\s*=\s*([^\s"'=<>`]+|'[^']*'|"[^"]*"))?"""
TAG = rf"<[A-Za-z][A-Za-z0-9-]*(?:{ATTRIBUTE})*+\s*/?>|</[A-Za-z][A-Za-z0-9-]*\s*>"

_BLOCK_TAGS = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|"
    "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|"
    "hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|"
    "section|source|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul"
)
# How HTML may start, and what then ends it: a blank line, if nothing else is named.
_HTML = {
    r"<(?:script|pre|style|textarea)(?:\s|>|$)": r"(?i)</(?:script|pre|style|textarea)>",
    r"<!--": "-->",
    r"<\?": r"\?>",
    r"<!\[CDATA\[": r"\]\]>",
    r"<![A-Z]": ">",
    rf"</?(?:{_BLOCK_TAGS})(?:\s|/?>|$)": "",
}


def html_end(content: str, follows_text: bool) -> str | None:
    """The pattern that ends the HTML which this line starts; None if it starts none."""
    for start, end in _HTML.items():
        if re.match(start, content, re.IGNORECASE):
            return end
    return "" if not follows_text and re.fullmatch(rf"(?:{TAG})\s*", content) else None


def heading_text(written: str) -> str:
    """Without the hashes that may close it."""
    text = written.strip()
    bare = text.rstrip("#")
    return bare.rstrip() if bare[-1:] in ("", " ", "\t") else text


def without_borders(row: str) -> str:
    return re.sub(r"^\||(?<!\\)\|$", "", row.strip())


def cell_count(row: str) -> int:
    return len(re.findall(r"(?<!\\)\|", CODE_SPAN.sub("", without_borders(row)))) + 1


def label_key(label: str) -> str:
    """What two spellings of a link's or a footnote's label have in common."""
    return " ".join(label.lower().split())
