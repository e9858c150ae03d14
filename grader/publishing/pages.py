"""Filling the templates."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.core.course import bundled
from grader.core.errors import Problem
from grader.core.language import current_language, plural, tr
from grader.publishing.article import render_brief
from grader.publishing.highlighting import listings
from grader.publishing.linking import Links
from grader.publishing.outline import Entry, Outline


class Pages:
    """Each method gives the files of one page, by their names in the site."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._templates = Environment(
            loader=FileSystemLoader(bundled("site") / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            tr=tr,
            plural=plural,
            language=current_language() or "en",
            course=outline.course,
            built_in=outline.course.path.resolve() == bundled("exercises").resolve(),
        )

    def home(self) -> dict[str, bytes]:
        return self._page("index.html", "home.html", outline=self._outline)

    def lesson(self, entry: Entry) -> tuple[dict[str, bytes], list[Problem]]:
        links = Links(entry.lesson, self._outline)
        previous, following = self._outline.neighbours(entry)
        page = self._page(
            f"{entry.folder}/index.html",
            "lesson.html",
            entry=entry,
            lesson=entry.lesson,
            parts=render_brief(entry.lesson, links.relink),
            starter=listings(entry.lesson.starter),
            checks=listings(entry.lesson.visible_checks),
            previous=previous,
            next=following,
        )
        attached = {f"{entry.folder}/{name}": data for name, data in links.files.items()}
        return page | attached, links.problems

    def _page(self, name: str, template: str, **values: object) -> dict[str, bytes]:
        root = "../" * name.count("/")
        html = self._templates.get_template(template).render(root=root, **values)
        # A file's name need not be valid Unicode.
        return {name: html.encode("utf-8", "replace")}
