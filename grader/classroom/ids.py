"""Students' ids, as they are after a spreadsheet or an LMS has written them."""

import re
import unicodedata

# 731.000 may be 731, with three decimals.
_IN_THOUSANDS = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}([,.\s'])\d{3}(?:\1\d{3})*")


def plain_id(text: str) -> str:
    """An id without what keeps it text in a spreadsheet, or what that adds to a number."""
    text = re.sub(r"""^(?:[#']|="(.*)"$)""", r"\1", text)
    text = re.sub(r"^(\d+)[.,]00?$", r"\1", text)
    return re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text


def id_key(text: str) -> str:
    """The same for two spellings of one id: without its case, or the zeros in front of a number."""
    id = plain_id(unicodedata.normalize("NFC", text).strip())
    number = re.fullmatch(r"0*(\d+)(?:\.0+)?", id)
    return number[1] if number else id.casefold()
