"""Reads a TOML file key by key, and notes each fault with its line."""

import json
import re
import tomllib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from grader.core.errors import Problem, unreadable
from grader.core.text.charsets import decode
from grader.core.text.language import tr

T = TypeVar("T")


class Settings:
    def __init__(self, path: Path, problems: list[Problem]) -> None:
        self.path = path
        self.problems = problems
        self.text = ""
        self.values: dict[str, Any] = {}
        self.readable = False
        try:
            self.text = decode(path.read_bytes()).text
            self.values = tomllib.loads(self.text)
            self.readable = True
        except FileNotFoundError:
            remedy = tr('Create it, with at least the line: title = "Your title"')
            problems.append(Problem(tr("This file is missing."), remedy, path))
        except OSError as error:
            problems.append(unreadable(error, path))
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            problems.append(
                Problem(
                    tr("This is not valid TOML: {reason}.", reason=error),
                    tr('Write each setting as name = value, with text in straight "quotes".'),
                    path,
                    int(place[1]) if place else self.text.rstrip().count("\n") + 1,
                )
            )

    def get(self, key: str, default: T, valid: Callable[[Any], object], example: str) -> T:
        """The value of `key`, or `default` if it is absent or not valid."""
        value: T = self.values.get(key, default)
        if key in self.values and not valid(value):
            self.complain(
                key,
                tr("{key} cannot be {value}.", key=key, value=repr(value)),
                tr("Write it like this: {key} = {example}", key=key, example=example),
            )
            return default
        return value

    def title(self, fallback: str) -> str:
        if self.readable and "title" not in self.values:
            remedy = tr('Add the line: title = "Your title"')
            self.complain("title", tr("There is no title."), remedy)
        return self.get("title", fallback, is_text, '"Your title"')

    def check_format(self, newest: int) -> None:
        version = self.get("format", newest, lambda value: is_count(value) and value, "1")
        if version > newest:
            cause = tr("Format {version} is newer than this bugkata can read.", version=version)
            self.complain("format", cause, tr("Upgrade bugkata."))

    def warn_of_unknown(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                self.problems.append(
                    Problem(
                        tr("The setting {key} is unknown, and is ignored.", key=key),
                        tr("The settings here are: {known}.", known=", ".join(known)),
                        self.path,
                        self.line_of(key),
                        "warning",
                    )
                )

    def complain(self, key: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem(cause, remedy, self.path, self.line_of(key)))

    def line_of(self, key: str) -> int:
        found = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", self.text, re.MULTILINE)
        return self.text.count("\n", 0, found.start()) + 1 if found else 1


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= 1_000_000


def is_text_list(value: object) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def toml_text(text: str) -> str:
    """A TOML string that holds `text`. JSON's escapes are TOML's too."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
