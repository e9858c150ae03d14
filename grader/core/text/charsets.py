"""Text from files as people save them."""

import codecs
import re
from typing import NamedTuple

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODING_LINE = re.compile(rb"\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Decoded(NamedTuple):
    text: str
    guessed: bool
    """The bytes named no encoding and were not UTF-8, so they were read as Windows-1252."""


def decode(data: bytes) -> Decoded:
    """Decode any text file, with `\\n` as its line ending."""
    text, guessed = _decode(data)
    return Decoded(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), guessed)


def _decode(data: bytes) -> tuple[str, bool]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), False
    if encoding := unmarked_utf16(data):
        return data.decode(encoding, "replace"), False
    declared = _CODING_LINE.match(data)
    for encoding in [declared[1].decode(), "utf-8"] if declared else ["utf-8"]:
        try:
            text = data.decode(encoding)
        except (ValueError, LookupError):
            continue
        # An encoding that garbles the line declaring it is not the file's.
        if not declared or "coding" in text:
            return text, False
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace"), True


def unmarked_utf16(data: bytes) -> str:
    """The encoding of UTF-16 that has no byte-order mark; empty for anything else.

    It shows in the first two characters, if they are Latin: every other byte is zero.
    """
    if re.match(rb"[^\0]\0.\0", data, re.DOTALL):
        return "utf-16-le"
    if re.match(rb"\0[^\0]\0", data):
        return "utf-16-be"
    return ""


def encode_source(text: str) -> bytes:
    """The bytes of a Python file holding `text`, honouring its coding line if it has one."""
    data = text.encode("utf-8", "replace")
    if declared := _CODING_LINE.match(data):
        try:
            encoded = text.encode(declared[1].decode())
        except (ValueError, LookupError):
            encoded = b""
        # Python reads the coding line as ASCII, which rules out the likes of UTF-16.
        if _CODING_LINE.match(encoded):
            return encoded
        return data[: declared.start(1)] + b"utf-8" + data[declared.end(1) :]
    return data


def is_binary(text: str) -> bool:
    """Whether decoded bytes were never text: an image, say, or a database."""
    return "\0" in text


def split_lines(text: str) -> list[str]:
    """Lines as Python numbers them, with their endings. `str.splitlines` also breaks at others."""
    return _LINE.findall(text)
