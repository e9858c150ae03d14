"""Draws watch mode's frame around a page, scrolls it, and puts questions to the learner."""

from collections.abc import Callable, Sequence

import click

from grader.cli.conventions import is_yes
from grader.cli.style import Lines, Style, folded
from grader.cli.watch import layout
from grader.cli.watch.screen import Screen
from grader.core.text.language import tr

POLL_SECONDS = 0.008

_MOVES = {"up": -1, "down": 1, "page-up": -10, "page-down": 10}
_LONGEST_ANSWER = 200


class Display:
    def __init__(self, scene: layout.Scene, notice_save: Callable[[], bool]) -> None:
        """`notice_save` says whether there has been a save, which withdraws any question."""
        self.screen = Screen()
        self.style = Style()
        self.scene = scene
        self.is_checking = False
        self.message = ""
        self._notice_save = notice_save
        self._page: Callable[[], Lines] | None = None
        self._scroll = 0
        self._room = 1
        self._visible: Lines = []

    def turn_to(self, page: Callable[[], Lines] | None) -> None:
        """Show `page` from its top. With None, the main page."""
        self._page, self._scroll = page, 0

    def bring_into_view(self, row: int) -> None:
        self._scroll = row - self._room // 2

    def scrolled(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "page-up": 1 - self._room, "page-down": self._room - 1}
        self._scroll += steps.get(key, 0)
        return key in steps

    def draw(self, footer: Lines | None = None, body: Lines | None = None) -> None:
        style, scene = self.style, self.scene
        self.screen.needs_drawing()
        if footer is None:
            keys = layout.main_keys(scene)
            footer = self.footer({"esc": tr("back"), **keys} if self._page else keys)
        top = layout.header(style, scene, self.is_checking)
        footer = folded(footer, style.columns)
        self._room = room = max(1, self.screen.height - len(top) - len(footer) - 1)
        if body is None:
            body = self._page() if self._page else layout.main_page(style, scene, room)
        body = folded(body, style.columns)
        self._scroll = max(0, min(self._scroll, len(body) - room))
        self._visible = visible = body[self._scroll : self._scroll + room]
        below = len(body) - self._scroll - room
        more = tr("{n} more below: arrows or space", n=below) if below > 0 else ""
        padding = [""] * (room - len(visible))
        frame = [*top, *visible, *padding, layout.rule(style, more), *footer]
        self.screen.draw([folded([row], style.columns)[0] for row in frame[: self.screen.height]])

    def shows(self, lines: Lines) -> bool:
        """Whether these lines are in view, once the screen is drawn."""
        self.draw()
        return all(line in self._visible for line in lines)

    def footer(self, keys: dict[str, str]) -> Lines:
        said = self.style.wrap(self.message, "note") if self.message else []
        return said + layout.key_lines(self.style, keys)

    def wait_for_key(self, draw: Callable[[], None], as_typed: bool = False) -> str:
        """A save counts as escape: what was on offer may no longer apply."""
        draw()
        while not self._notice_save():
            if key := self.screen.take_key(POLL_SECONDS, as_typed):
                return key
            if self.screen.needs_drawing():
                draw()
        return "escape"

    def agreed(self, question: str) -> bool:
        text = f"{question} {tr('[y/N]')}"
        return is_yes(self.wait_for_key(lambda: self.draw(self.style.wrap(text, "xp"))))

    def ask(self, question: str, preview: Callable[[str], Lines], body: Lines | None) -> str:
        """A line of text; empty if the learner backs out. `preview` shows what it would mean."""
        typed = ""

        def draw() -> None:
            entry = self.style.paint(f"> {typed}") + self.style.paint(" ", "bar")
            self.draw([*self.style.wrap(question, "xp"), *preview(typed), entry], body)

        while (key := self.wait_for_key(draw, as_typed=True)) not in ("enter", "escape"):
            if key == "backspace":
                typed = typed[:-1]
            elif len(key) == 1 and key.isprintable():
                typed = (typed + key)[:_LONGEST_ANSWER]
            else:
                self.scrolled(key)
        return typed.strip() if key == "enter" else ""

    def choose(self, rows: Lines, choices: Sequence[int], chosen: int, back: str) -> int | None:
        """An index into `choices`, which are rows that begin with a space. `back` is a key."""
        keys = {tr("arrows"): tr("choose"), tr("enter"): tr("open"), "esc": tr("back")}

        def draw() -> None:
            body = [folded([row], self.style.columns)[0] for row in rows]
            row = choices[chosen]
            body[row] = self.style.paint(">" + click.unstyle(body[row])[1:], "bar")
            self.bring_into_view(row)
            self.draw(layout.key_lines(self.style, keys), body)

        key = ""
        while choices and key not in ("enter", "escape", back, "q"):
            chosen = max(0, min(chosen + _MOVES.get(key, 0), len(choices) - 1))
            key = self.wait_for_key(draw)
        self._scroll = 0
        if key == "q":
            raise KeyboardInterrupt
        return chosen if key == "enter" else None
