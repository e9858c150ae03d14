"""The translation of a lesson or a course: NAME.CODE.md and NAME.CODE.toml, both optional."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.core.bugs.annotations import Bug
from grader.core.errors import Problem
from grader.core.lessons.settings import Settings, is_text, is_text_list
from grader.core.text.charsets import decode
from grader.core.text.language import language_code


class Translation:
    """One language's texts. What is absent or malformed falls back to the original."""

    def __init__(self, folder: Path, name: str, code: str) -> None:
        self.problems: list[Problem] = []
        self.prose_path = folder / f"{name}.{code}.md"
        self.settings_path = folder / f"{name}.{code}.toml"
        has_prose, has_settings = self.prose_path.is_file(), self.settings_path.is_file()
        self.prose = decode(self.prose_path.read_bytes()).text if has_prose else None
        self.settings = Settings(self.settings_path, self.problems) if has_settings else None

    def value(self, *keys: str) -> Any:
        found: Any = self.settings and self.settings.values
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def text(self, *keys: str) -> str:
        found = self.value(*keys)
        return found if is_text(found) else ""

    def hints(self, bug: int) -> list[str]:
        found = self.value("bugs", str(bug), "hints")
        return found if is_text_list(found) else []

    def bug(self, bug: Bug) -> Bug:
        hints, texts = bug.hints, self.hints(bug.number)
        # Prices go by position, so a list of another length cannot be trusted.
        if len(texts) == len(hints):
            hints = tuple(replace(h, text=text) for h, text in zip(hints, texts, strict=True))
        title = self.text("bugs", str(bug.number), "title")
        return replace(bug, title=title or bug.title, hints=hints)


def translation_codes(folder: Path, name: str) -> list[str]:
    """The codes in the names of the folder's translations, as they are written there."""
    parts = (file.split(".") for file in os.listdir(folder) if file.startswith(f"{name}."))
    codes = {each[1] for each in parts if len(each) == 3 and each[2] in ("md", "toml")}
    return sorted(filter(language_code, codes))


def find_translation(folder: Path, name: str, language: str) -> Translation | None:
    """The one for `language`, or else for the same language in any region."""
    if not language:
        return None
    wanted = language_code(language)
    base = wanted.partition("-")[0]
    codes = {language_code(code): code for code in translation_codes(folder, name)}
    kindred = [code for code in codes if code.partition("-")[0] == base]
    chosen = wanted if wanted in codes else min(kindred, default=None)
    return Translation(folder, name, codes[chosen]) if chosen else None
