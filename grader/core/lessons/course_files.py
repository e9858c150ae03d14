"""Writes course.toml and its translations anew, for an edition with only some of the tracks."""

from collections.abc import Sequence
from typing import Any

from grader.core.lessons.course import Course
from grader.core.lessons.settings import is_text, toml_text
from grader.core.lessons.translation import Translation, translation_codes

_TEXTS = ("title", "summary")


def settings_files(editions: Sequence[Course], is_partial: bool = False) -> dict[str, bytes]:
    """For the tracks of all `editions`, read untranslated. Where they differ, the last wins."""
    last, tracks = editions[-1], {each.id: each for one in editions for each in one.tracks}
    lines = ["format = 1", *_lines(vars(last))]
    lines.append(f"languages = [{', '.join(map(toml_text, last.languages))}]")
    lines += ["partial = true"] * is_partial
    for track in (each for each in tracks.values() if each.folders):
        lines += ["", "[[tracks]]", f"id = {toml_text(track.id)}", *_lines(vars(track))]
        lines += ["optional = true"] * track.is_optional
    files = {"course.toml": lines}
    translated: dict[str, dict[str, Any]] = {}
    for edition in (each for each in editions if (each.path / "course.toml").is_file()):
        for code in translation_codes(edition.path, "course"):
            texts = Translation(edition.path, "course", code)
            tables = translated.setdefault(code, {})
            tables[""] = texts.value()
            tables |= {each.id: texts.value("tracks", each.id) for each in edition.tracks}
    for code, tables in translated.items():
        lines = files[f"course.{code}.toml"] = _lines(tables.pop(""))
        for id in (each for each in tables if tables[each] and tracks[each].folders):
            lines += ["", f"[tracks.{toml_text(id)}]", *_lines(tables[id])]
    return {name: "\n".join([*each, ""]).encode(errors="replace") for name, each in files.items()}


def _lines(table: object) -> list[str]:
    values = table if isinstance(table, dict) else {}
    return [f"{key} = {toml_text(values[key])}" for key in _TEXTS if is_text(values.get(key))]
