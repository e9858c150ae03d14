"""The loop of watch mode: wait for a save or a key, act, draw."""

import contextlib
import time
from collections.abc import Callable

import click

from grader.cli.conventions import is_yes, say
from grader.cli.pdb_session import open_debugger
from grader.cli.style import Lines, Style
from grader.cli.views import aids, lessons, overview, traces, verdicts
from grader.cli.watch import layout
from grader.cli.watch.editor import open_in_editor
from grader.cli.watch.screen import Screen
from grader.core.checks.report import Report, Run
from grader.core.errors import BugkataError
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr
from grader.learning.game import Game
from grader.learning.play import Play
from grader.learning.watcher import Watcher
from grader.runner.runner import Runner
from grader.runner.supervisor import CancelledError

_POLL_SECONDS = 0.008
# A run that ends sooner replaces the last verdict without a flicker.
_NOTICEABLE_SECONDS = 0.12
_KEYS_THAT_NEED_A_VERDICT = ("h", "t", "d", "a")


def run_session(game: Game, lesson: Lesson, runner: Runner) -> None:
    session = Session(game, lesson, runner)
    with contextlib.suppress(KeyboardInterrupt), session.screen:
        session.run()
    say(tr("Saved: {xp} XP. To carry on, run: bugkata", xp=game.log.progress().xp))


class Session:
    def __init__(self, game: Game, lesson: Lesson, runner: Runner) -> None:
        self.screen = Screen()
        self._game = game
        self._runner = runner
        self._style = Style()
        self._scroll = 0
        self._room = 1
        self._message = ""
        self._page: Callable[[], Lines] | None = None
        self._open(lesson)
        if warning := game.log.warning():
            self._scene.notes.append(warning)

    def _open(self, lesson: Lesson) -> None:
        play = Play(self._game, lesson, self._runner)
        self._scene = layout.Scene(play, notes=play.begin())
        self._watcher = Watcher(lesson, play.folder.path)
        self._stale = play.kind.allows("check")
        self._turn_to(None)

    def run(self) -> None:
        self._draw()
        while True:
            key = self.screen.peek_key(0 if self._stale else _POLL_SECONDS)
            self._notice_save()
            if key == "q":
                return
            if self._stale and (key is None or key in _KEYS_THAT_NEED_A_VERDICT):
                self._check()
            elif key:
                self._press(key)
            elif self.screen.needs_drawing():
                self._draw()

    # Checking

    def _notice_save(self) -> bool:
        if not self._watcher.has_changed():
            return False
        self._stale = self._scene.has_saved = True
        self._turn_to(None)
        return True

    def _check(self) -> None:
        scene = self._scene
        scene.running, scene.reward, scene.trouble = None, None, ""
        self._draw()
        started = next_look = time.monotonic()
        shown_results = -1

        def cancelled(so_far: Run) -> bool:
            nonlocal next_look, shown_results
            if time.monotonic() < next_look:
                return False
            next_look = time.monotonic() + _POLL_SECONDS
            if next_look - started > _NOTICEABLE_SECONDS and (
                len(so_far.checks) != shown_results or self.screen.needs_drawing()
            ):
                scene.report, scene.running, shown_results = None, so_far, len(so_far.checks)
                self._draw()
            key = self.screen.peek_key()
            if key and self._scrolled(key):
                self.screen.take_key()
                self._draw()
                return False
            return self._notice_save() or key not in (None, *_KEYS_THAT_NEED_A_VERDICT)

        try:
            report = scene.play.check(cancelled)
            if self._notice_save():
                return
            scene.report, self._stale = report, False
            # The verdict goes up first; the log can take its time over the disk.
            self._draw()
            scene.reward = scene.play.record(report)
        except CancelledError:
            scene.report = None
            return
        except (BugkataError, OSError) as error:
            scene.report, scene.trouble, self._stale = None, str(error), False
        self._draw()

    # Drawing

    def _turn_to(self, page: Callable[[], Lines] | None) -> None:
        self._page, self._scroll = page, 0

    def _draw(self, footer: Lines | None = None, body: Lines | None = None) -> None:
        style, scene = self._style, self._scene
        self.screen.needs_drawing()
        if footer is None:
            keys = layout.main_keys(scene)
            footer = style.wrap(self._message, "note") if self._message else []
            footer += layout.key_lines(style, {"esc": tr("back"), **keys} if self._page else keys)
        top = layout.header(style, scene, self._stale)
        self._room = room = max(1, self.screen.height - len(top) - len(footer) - 1)
        if body is None:
            body = self._page() if self._page else layout.main_page(style, scene, room)
        self._scroll = max(0, min(self._scroll, len(body) - room))
        visible = body[self._scroll : self._scroll + room]
        below = len(body) - self._scroll - room
        more = tr("{n} more below: arrows or space", n=below) if below > 0 else ""
        padding = [""] * (room - len(visible))
        frame = [*top, *visible, *padding, layout.rule(style, more), *footer]
        self.screen.draw(frame[: self.screen.height])

    def _scrolled(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "page-up": 1 - self._room, "page-down": self._room - 1}
        self._scroll += steps.get(key, 0)
        return key in steps

    def _wait_for_key(self, footer: Lines, body: Lines | None = None) -> str:
        """Wait for a key. A save counts as escape: what was on offer may no longer apply."""
        self._draw(footer, body)
        while not self._notice_save():
            if key := self.screen.take_key(_POLL_SECONDS):
                return key
            if self.screen.needs_drawing():
                self._draw(footer, body)
        return "escape"

    def _agreed(self, question: str) -> bool:
        return is_yes(self._wait_for_key(self._style.wrap(f"{question} {tr('[y/N]')}", "xp")))

    # Keys

    def _press(self, key: str) -> None:
        self.screen.take_key()
        self._message = ""
        style, play, report = self._style, self._scene.play, self._scene.report
        actions: dict[str, Callable[[], object]] = {
            "escape": lambda: self._turn_to(None),
            "enter": lambda: self._turn_to(None),
            "n": self._next,
            "l": self._choose,
        }
        if play.kind.allows("complete"):
            actions["c"] = self._complete
        if play.kind.allows("edit"):
            actions |= {"v": self._solution, "e": self._edit, "r": self._reset, "u": self._undo}
            actions["s"] = lambda: self._turn_to(lambda: lessons.brief(style, play))
        if report:
            actions |= {
                "h": lambda: self._hint(report),
                "t": lambda: self._trace(report),
                "d": lambda: self._debug(report),
                "a": lambda: self._turn_to(lambda: self._all_failures(report)),
            }
        try:
            if not self._scrolled(key) and key in actions:
                actions[key]()
        except (BugkataError, OSError, click.ClickException) as error:
            self._message = str(error)
        self._draw()

    def _all_failures(self, report: Report) -> Lines:
        checks = verdicts.check_list(self._style, report)
        return [*checks, "", *verdicts.details(self._style, report, every=True)]

    def _next(self) -> None:
        lesson = self._scene.play.lesson
        if not lesson.pattern and (entry := self._game.next_after(lesson.id)):
            self._open(self._game.lesson(entry.id))
        else:
            from grader.learning.next_drill import plant_drill

            self._open(plant_drill(self._game, self._runner))

    def _choose(self) -> None:
        rows = overview.lesson_list(self._style, self._game)
        lesson_rows = {entry.id: row for row, (_, entry) in enumerate(rows) if entry}
        ids = list(lesson_rows)
        chosen = ids.index(self._scene.play.lesson.id) if self._scene.play.lesson.id in ids else 0
        keys = {tr("arrows"): tr("choose"), tr("enter"): tr("open"), "esc": tr("back")}
        key = ""
        while ids and key not in ("enter", "escape", "l", "q"):
            moves = {"up": -1, "down": 1, "page-up": -10, "page-down": 10}
            chosen = max(0, min(chosen + moves.get(key, 0), len(ids) - 1))
            row = lesson_rows[ids[chosen]]
            body = [line for line, _ in rows]
            body[row] = self._style.paint(">" + click.unstyle(body[row])[1:], "bar")
            self._scroll = row - self._room // 2
            key = self._wait_for_key(layout.key_lines(self._style, keys), body)
        self._turn_to(None)
        if key == "enter":
            self._open(self._game.lesson(ids[chosen]))
        elif key == "q":
            raise KeyboardInterrupt

    def _complete(self) -> None:
        self._scene.reward = self._scene.play.complete()
        self._turn_to(None)

    def _hint(self, report: Report) -> None:
        play = self._scene.play
        offer = play.offer_hint(report)
        if isinstance(offer, str):
            self._message = offer
        elif not offer.cost or self._agreed(aids.hint_question(play, offer)):
            play.buy_hint(offer)
            self._scene.has_saved = True
            in_view = offer.bug not in report.fixed
            self._turn_to(None if in_view else lambda: aids.hints(self._style, play, report.bugs))

    def _solution(self) -> None:
        play = self._scene.play
        play.require_solution()
        if not play.solution_price or self._agreed(aids.solution_question(play)):
            play.open_solution()
            self._turn_to(lambda: aids.solution(self._style, play))

    def _trace(self, report: Report) -> None:
        if report.passed:
            self._message = tr("Every check passes.")
            return
        self._draw([self._style.paint(tr("Tracing..."), "note")])
        play = self._scene.play
        check = play.choose_check(report)
        steps = play.trace(report, check)
        self._turn_to(lambda: traces.trace(self._style, report, check, steps))

    def _debug(self, report: Report) -> None:
        if report.passed:
            self._message = tr("Every check passes.")
            return
        with self.screen.lent():
            open_debugger(self._style, self._scene.play, report)
            with contextlib.suppress(EOFError):
                input(tr("Press Enter to go back."))

    def _edit(self) -> None:
        with self.screen.lent():
            open_in_editor(self._scene.play.folder.code_files)

    def _reset(self) -> None:
        play = self._scene.play
        question = tr("Replace your work on {id} with the starter?", id=play.lesson.id)
        if self._agreed(question) and play.folder.reset():
            self._scene.notes = []
            self._message = tr("Back at the starter. Press u to undo.")

    def _undo(self) -> None:
        play = self._scene.play
        play.folder.undo()
        self._message = tr("Your work on {id} is back.", id=play.lesson.id)
