"""The one door between the page's JavaScript and its Python: JSON in, JSON out."""

import importlib
import zipfile
from collections.abc import Callable
from contextvars import Context
from json import dumps, loads

from grader.browser.wording import FOR_THE_PAGE
from grader.core.errors import BugkataError
from grader.core.text import language

# Only those that run code need pytest, which takes most of the time to load.
_FUNCTIONS_BY_MODULE = {
    "grader.browser.moves": (
        *("account", "offer_hints", "offer_solution"),
        *("offer_guess", "judge_guess", "move"),
    ),
    "grader.browser.imports": ("receive", "read_export"),
    "grader.browser.runs": ("preload",),
    "grader.browser.verdicts": ("check",),
    "grader.browser.traces": ("trace",),
    "grader.browser.console": ("example", "console"),
    "grader.browser.definitions": ("definitions",),
    "grader.core.game.drafts": ("missing_from",),
    "grader.core.game.standing": ("standing",),
    "grader.core.game.schedule": ("practice",),
    "grader.core.bugs.solution_diff": ("solution_diff",),
}
_MODULES = {name: module for module, names in _FUNCTIONS_BY_MODULE.items() for name in names}
_RUNNING_CODE = ("check", "trace", "example", "console")


def start(archive: str, code: str) -> None:
    vars(language)["CATALOGUES"] = zipfile.Path(archive, "grader/core/text/messages/")
    language.use_language(code)
    language.reword(FOR_THE_PAGE)


def call(name: str, arguments: str, post: Callable[[str], None]) -> str:
    function, values = getattr(importlib.import_module(_MODULES[name]), name), loads(arguments)
    if name in _RUNNING_CODE:
        from grader.browser.runs import Attempt

        values["attempt"] = Attempt(lambda event: post(dumps(event)), **values["attempt"])
    try:
        # In a context of its own, so that the likes of decimal's precision end with the call.
        return dumps({"value": Context().run(function, **values)})
    except BugkataError as error:
        return dumps({"refused": str(error)})
