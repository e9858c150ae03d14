"""Renders the pages that instructors and students open from disk."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from grader.classroom.result_fields import ids_in
from grader.classroom.wording import anchor_of, percent, place_of
from grader.core.lessons.course import bundled
from grader.core.text.language import current_language, plural, tr

_FOLDER = "templates/classroom"


def render(name: str, **values: object) -> bytes:
    return _template(name).render(_with_language(values)).encode("utf-8", "replace")


def render_in_pieces(name: str, **values: object) -> Iterator[bytes]:
    """For a page that grows with the class."""
    for piece in _template(name).generate(_with_language(values)):
        yield piece.encode("utf-8", "replace")


def macros_of(name: str) -> Any:
    return _template(name).module


def _with_language(values: dict[str, object]) -> dict[str, object]:
    return {"language": current_language() or "en", **values}


def _template(name: str) -> Template:
    return _templates().get_template(f"{_FOLDER}/{name}.html")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(bundled("site")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    script = (bundled("site") / _FOLDER / "sorting.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    templates.globals.update(tr=tr, plural=plural, sorting=script, sorting_digest=digest)
    templates.filters.update(percent=percent, place=place_of, anchor=anchor_of, ids=ids_in)
    return templates
