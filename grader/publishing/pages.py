"""Filling the templates, for one language."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, cached_property

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.core.errors import Problem
from grader.core.files import fingerprint, read_files
from grader.core.game.drills import DAILY_CAP
from grader.core.game.progress import LEVEL_NAMES
from grader.core.game.standing import standing
from grader.core.lessons.course import bundled
from grader.core.lessons.kinds import kind_of
from grader.core.text.language import plural, read_catalogue, tr
from grader.forge.patterns.cards import cards
from grader.publishing import daily_cases, drill_files
from grader.publishing.addresses import add_json, content_name
from grader.publishing.archives import Archive
from grader.publishing.article import render_brief
from grader.publishing.assets import Assets
from grader.publishing.build_cache import slot_of
from grader.publishing.bundles import Bundle
from grader.publishing.code_html import listings
from grader.publishing.downloads import Downloads
from grader.publishing.outline import Outline, OutlineEntry
from grader.publishing.page_links import Links
from grader.publishing.play_data import add_earned, code_of, rules_of
from grader.publishing.rewards import rewards
from grader.publishing.search_index import searchable

_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
_NO_VERSION = b'data-version=""'


@cache
def static_files() -> tuple[str, dict[str, bytes]]:
    """Their folder, which is named for all of them, as modules import each other by name."""
    files = read_files(bundled("site") / "static")
    folder = f"static/{fingerprint(files)[:12]}/"
    return folder, {folder + name: data for name, data in files.items()}


@dataclass(frozen=True)
class CommonParts:
    """What the pages of every language have in common."""

    languages: list[str]
    """The first lives at the site's root, and each other in a folder of its own."""
    assets: Assets
    runtime: list[Archive]
    scheduler: list[Archive]
    bundles: dict[str, Bundle]
    downloads: Downloads = field(default_factory=Downloads)

    def prefix(self, language: str) -> str:
        return "" if language == self.languages[0] else f"{language}/"


class Pages:
    """Renders one language's pages. Each method gives files by their names in the site."""

    def __init__(self, outline: Outline, language: str, shared: CommonParts) -> None:
        self._outline = outline
        self._language = language
        self._shared = shared
        self._prefix = shared.prefix(language)
        self._data: dict[str, bytes] = {}
        self._runtime = {
            "archives": [archive.url for archive in shared.runtime],
            "scheduler": [archive.url for archive in shared.scheduler],
            "messages": self._add("messages.json", read_catalogue(language)),
            "game": self._add("game.json", self._game()),
        }
        self._templates = Environment(
            loader=FileSystemLoader(bundled("site") / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
        self._templates.globals.update(
            tr=tr,
            plural=plural,
            kind_of=kind_of,
            language=language,
            language_of=lambda lesson: (
                shared.languages[0] if lesson.prose_file == "lesson.md" else language
            ),
            drill_cap=DAILY_CAP,
            is_playable=lambda lesson: bool(shared.bundles[lesson.id].data),
            course=outline.course,
            has_daily=daily_cases.has_daily_cases(outline.course),
            downloads=shared.downloads,
            freshness=Markup((bundled("site") / "scripts/freshness.js").read_text("utf-8")),
            other_languages=[
                (code, _LANGUAGE_NAMES.get(code, code), shared.prefix(code))
                for code in shared.languages
                if code != language
            ],
        )

    def around_lessons(self, planted: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
        """`planted` are the files of the drills and the daily cases, with their indexes."""
        outline, files = self._outline, dict(planted or {})
        none = b'{"planted": [], "titles": {}}'
        drills = self._add("drills.json", json.loads(files.pop(drill_files.INDEX, none)))
        words = {entry.lesson.id: searchable(entry) for entry in outline.entries}
        specimens = self._add("cards.json", [vars(card) for card in cards().values()])
        titles = {entry.lesson.id: entry.lesson.title for entry in outline.entries}
        for folder, template, data in (
            ("", "home.html", {"search": self._add("search.json", words)}),
            ("profile/", "profile.html", {"lessons": titles}),
            ("practice/", "practice.html", {"drills": drills}),
            ("bestiary/", "bestiary.html", {"cards": specimens}),
            ("drill/", "drill.html", {"drills": drills}),
            ("terminal/", "terminal.html", {}),
        ):
            files |= self._page(folder, template, outline=outline, data=data)
        if days := files.pop(daily_cases.INDEX, None):
            data = {"days": self._add("days.json", json.loads(days))}
            files |= self._page("daily/", "daily.html", data=data)
        return files | self._data

    def lesson(self, entry: OutlineEntry) -> tuple[dict[str, bytes], list[Problem]]:
        bundle, downloads = self._shared.bundles[entry.lesson.id], self._shared.downloads
        neighbours = [
            each and (each.url, each.lesson.title) for each in self._outline.neighbours(entry)
        ]
        offered = None if bundle.data else (downloads.wheel, downloads.course)
        inputs = (entry.track, entry.number, neighbours, bundle.url, bundle.packages, offered)
        slot = slot_of(entry.lesson, f"page {self._language}", self._surroundings, ascii(inputs))
        if (files := slot.get_files()) is not None:
            return files, []
        files, problems = self._render(entry, bundle)
        # One with problems is rendered each time, so that they are told each time.
        if not problems:
            slot.put_files(files)
        return files, problems

    @cached_property
    def _surroundings(self) -> str:
        """All that a lesson's page takes from the rest of the site."""
        course, assets = self._outline.course, self._shared.assets
        places = [(entry.lesson.path, entry.url) for entry in self._outline.entries]
        parts = (course.title, course.summary, places, self._shared.languages, self._runtime)
        return fingerprint(ascii([parts, assets.modules, assets.pyodide]))

    def _render(
        self, entry: OutlineEntry, bundle: Bundle
    ) -> tuple[dict[str, bytes], list[Problem]]:
        lesson, folder = entry.lesson, self._prefix + entry.folder
        links, files = Links(lesson, self._outline), dict[str, bytes]()
        previous, following = self._outline.neighbours(entry)
        play = rules_of(lesson, len(entry.track.folders)) | {"bundle": None}
        if bundle.data:
            play |= code_of(lesson, bundle)
            play["earned"] = add_earned(files, f"{folder}/earned", rewards(lesson, links.relink))
        files |= self._page(
            f"{entry.folder}/",
            kind_of(lesson).page,
            entry=entry,
            lesson=lesson,
            play=play,
            parts=render_brief(lesson, links.relink),
            # Thousands of lines are for the editor's tree and search, and not for a listing.
            starter=[] if lesson.is_large else listings(lesson.starter),
            checks=[] if lesson.is_large else listings(lesson.visible_checks),
            previous=previous,
            next=following,
        )
        return files | {f"{folder}/{n}": data for n, data in links.files.items()}, links.problems

    def _game(self) -> object:
        """What a page needs to show a standing that Python has worked out in another language."""
        lessons = (entry.lesson for entry in self._outline.entries)
        return {
            "newcomer": standing([], datetime.now(UTC).isoformat()),
            "levelNames": [tr(name) for name in LEVEL_NAMES],
            "cardTitles": {pattern: card.title for pattern, card in cards().items()},
            "patterns": {lesson.id: lesson.bug_patterns for lesson in lessons if lesson.patterns},
        }

    def _add(self, name: str, value: object) -> str:
        return add_json(self._data, f"{self._prefix}data/{name}", value)

    def _page(self, folder: str, template: str, **values: object) -> dict[str, bytes]:
        """The page, and beside it its version, by which a copy in a cache knows that it is old."""
        assets, place = self._shared.assets, self._prefix + folder
        root = "../" * place.count("/") or "./"

        def address(url: str) -> str:
            return url if "://" in url else root + url

        html = self._templates.get_template(template).render(
            root=root,
            home="../" * folder.count("/") or "./",
            static=root + static_files()[0],
            name=f"{folder}index.html",
            import_map={
                "imports": {module: address(url) for module, url in assets.modules.items()},
                "integrity": assets.integrity,
            },
            runtime={"pyodide": address(assets.pyodide), **self._runtime},
            **values,
        )
        # A file's name need not be valid Unicode.
        data = html.encode("utf-8", "replace")
        version = content_name(data).encode()
        data = data.replace(_NO_VERSION, b'data-version="%s"' % version, 1)
        return {f"{place}index.html": data, f"{place}version.txt": version}
