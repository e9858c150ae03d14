"""Source code as coloured HTML."""

from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from grader.core.files import Files
from grader.core.text.charsets import decode, is_binary, split_lines

TOKEN_CLASSES = frozenset(STANDARD_TYPES.values())

_LARGEST_SHOWN = 200_000
_FORMATTER = HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Listing:
    name: str
    lines: list[Markup] | None
    """None for a file that is not text, or too large to show."""


# Each language of the site shows the same code.
@lru_cache(maxsize=1000)
def highlighted(code: str, language: str) -> Markup:
    return Markup(highlight(code, _lexer(language), _FORMATTER))


def listings(files: Files) -> list[Listing]:
    """The files as HTML: Python first, since data is only there to serve it."""
    names = sorted(files, key=lambda name: (not name.endswith(".py"), name))
    return [Listing(name, _lines(name, files[name])) for name in names]


def _lines(name: str, data: bytes) -> list[Markup] | None:
    if len(data) > _LARGEST_SHOWN or is_binary(text := decode(data).text):
        return None
    # Pygments closes its spans at the end of each line.
    return [Markup(line) for line in split_lines(str(highlighted(text, name.rpartition(".")[2])))]


@cache
def _lexer(language: str) -> Lexer:
    try:
        # Leading blank lines stay, so that line numbers match the learner's file.
        return get_lexer_by_name(language or "text", stripnl=False)
    except ClassNotFound:
        return _lexer("text")
