"""The language of the interface. Messages are written in English and looked up by that text."""

import json
from pathlib import Path

CATALOGUES = Path(__file__).with_name("messages")

# One setting per process, as in gettext: every layer words messages, and none chooses how.
_language = "en"
_catalogue: dict[str, str] = {}


def use_language(code: str) -> None:
    """Switch to `code`. Messages stay in English where it has no catalogue."""
    global _language, _catalogue
    if code == _language:
        return
    path = CATALOGUES / f"{code.partition('-')[0]}.json"
    _language = code
    _catalogue = json.loads(path.read_bytes()) if path.is_file() else {}


def current_language() -> str:
    return _language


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
