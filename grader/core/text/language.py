"""The language of the interface. Messages are written in English and looked up by that text."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

CATALOGUES = Path(__file__).with_name("messages")

# One setting per process, as in gettext: every layer words messages, and none chooses how.
_language = ""
_catalogue: dict[str, str] = {}


def use_language(code: str) -> None:
    """Switch to `code`. Messages stay in English where it has no catalogue."""
    global _language, _catalogue
    if code != _language:
        _language, _catalogue = code, read_catalogue(code)


def reword(replacements: Mapping[str, str]) -> None:
    """Say one message in place of another, until the language is switched."""
    _catalogue.update({message: tr(other) for message, other in replacements.items()})


@contextlib.contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _language
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


def current_language() -> str:
    """Empty if the user has chosen none: lessons then come in their course's own language."""
    return _language


def read_catalogue(code: str) -> dict[str, str]:
    catalogue: dict[str, str] = {}
    if code:
        for path in sorted((CATALOGUES / code.partition("-")[0]).glob("*.json"), key=str):
            catalogue |= json.loads(path.read_bytes())
    return catalogue


def language_code(name: str) -> str:
    """The code in a locale's name, such as "pt-BR" in "pt_BR.UTF-8"; empty if it has none."""
    found = re.fullmatch(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z0-9]{2,8}))?(?:[.@].*)?", name)
    if not found:
        return ""
    return found[1].lower() + (f"-{found[2].upper()}" if found[2] else "")


def tr(message: str, /, **values: object) -> str:
    translated = _catalogue.get(message, message)
    return translated.format(**values) if values else translated


def plural(count: int, one: str, many: str, /, **values: object) -> str:
    """Choose between two messages, each of which may show the count as `{n}`."""
    singular = count == 1 or (count == 0 and _language.startswith("fr"))
    return tr(one if singular else many, n=count, **values)


def later(message: str) -> str:
    """Mark a message in a table for translation; `tr` is applied where it is shown."""
    return message
