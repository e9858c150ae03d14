"""Feedback for a cell that an LMS shows as HTML, and that a spreadsheet may open on the way."""

import html
import re
import zlib

# Once escaped, this still fits the 32,767 characters of a spreadsheet's cell.
_MOST_LETTERS = 3000
# Marked in words, as an export may drop the tags.
_OURS = re.compile(
    r"(?:<p>)?\[bugkata\]((?:(?!\[bugkata\]).)*?)\[bugkata ([0-9a-f]{8})\](?:</p>)?", re.DOTALL
)
# With another list separator, a spreadsheet starts a cell after a comma or a semicolon.
_FORMULA = re.compile(r"(?<=[,;])[ =+\-@]*[=+\-@]")


def with_feedback(cell: str, text: str) -> str:
    """`cell`, with `text` after it. Earlier feedback gives way, unless somebody has edited it."""
    kept = _OURS.sub(lambda found: "" if _seal(found[1]) == found[2] else found[0], cell)
    shown = text.strip()[:_MOST_LETTERS] + "…" * (len(text.strip()) > _MOST_LETTERS)
    body = "<br>".join(["", *map(_as_html, shown.splitlines()), ""])
    return f"{kept}<p>[bugkata]{body}[bugkata {_seal(body)}]</p>"


def _as_html(line: str) -> str:
    """In ASCII, which reads the same whatever encoding the LMS takes the file for."""
    line = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", line.expandtabs(4))
    line = re.sub(r"^ | (?= )", "\xa0", line)
    line = html.escape(line).replace("[bugkata", "&#91;bugkata")
    line = line.encode("ascii", "xmlcharrefreplace").decode()
    return _FORMULA.sub(lambda found: "".join(f"&#{ord(sign)};" for sign in found[0]), line)


def _seal(markup: str) -> str:
    words = html.unescape(re.sub(r"<br ?/?>", "", markup)).split()
    return f"{zlib.crc32(''.join(words).encode('utf-8', 'replace')):08x}"
