"""Keeps hidden checks' text out of what a student is shown, though their code got hold of it."""

import json
from collections.abc import Iterable

from grader.classroom.flags.vocabulary import texts_of
from grader.core.checks.report import Failure, Json
from grader.core.files import Files
from grader.core.text.language import tr

_SHORTEST_LINE = 16


class HiddenText:
    def __init__(self, hidden: Iterable[str], public: Iterable[str]) -> None:
        known = "\n".join(public)
        lines = {line.strip() for text in hidden for line in text.split("\n")}
        # Only assertions and definitions: an answer may rightly print a line of expected output.
        code = (line for line in lines if line.startswith(("assert ", "def test", "self.assert")))
        self._lines = [
            json.dumps(line)[1:-1]
            for line in code
            if len(line) >= _SHORTEST_LINE and line not in known
        ]

    def is_in(self, verdict: Json, answer: Files) -> bool:
        """Not for a line that `answer` has itself: a student may write the very same assert."""
        if not self._lines:
            return False
        error = verdict["error"]
        shown = [check for check in verdict["checks"] if not check["hidden"]]
        text = json.dumps([verdict["output"], verdict["notes"], shown, _is_shown(error) and error])
        if not (quoted := [line for line in self._lines if line in text]):
            return False
        own = json.dumps(texts_of(answer))
        return any(line not in own for line in quoted)


def without_own_words(verdict: Json) -> Json:
    """`verdict` with its outcomes, but with no text that the answer could have chosen."""
    message = tr("The details are not shown. Run the checks yourself to see them.")
    failure = Failure("Withheld", message).to_json()

    def bare(check: Json) -> Json:
        failed = {"message": message, "detail": failure, "file": None, "line": None}
        return check | {"output": ""} | (failed if check["detail"] else {})

    return verdict | {
        "error": failure if _is_shown(verdict["error"]) else verdict["error"],
        "checks": [check if check["hidden"] else bare(check) for check in verdict["checks"]],
        "output": "",
        "notes": [],
    }


def _is_shown(error: Json | None) -> bool:
    return bool(error and not (error["check_file"] or "").startswith("hidden/"))
