"""What watch mode shows, and how that fits on the screen."""

from dataclasses import dataclass, field

import click

from grader.cli.style import Lines, Style, spaced
from grader.cli.views import aids, failure_details, lessons, verdicts
from grader.core.checks.report import Report, Run
from grader.core.checks.sealed import is_sealed
from grader.core.game.prices import Reward
from grader.core.text.language import tr
from grader.learning.play import Play


@dataclass
class Scene:
    play: Play
    report: Report | None = None
    reward: Reward | None = None
    running: Run | None = None
    """The results so far, once a run has lasted long enough to be seen."""
    trouble: str = ""
    """Why the lesson cannot be checked."""
    notes: list[str] = field(default_factory=list)
    has_saved: bool = False


def header(style: Style, scene: Scene, checking: bool) -> Lines:
    play = scene.play
    progress = play.game.log.progress()
    standing = style.joined(
        style.paint(tr("Level {n}", n=progress.level)), style.paint(f"{progress.xp} XP", "xp")
    )
    if play.kind.allows("complete") and play.state.solved:
        verdict = style.paint(tr("Chapter complete"), "great")
    elif play.kind.allows("complete"):
        verdict = style.paint(play.kind.size(len(play.lesson.bugs)).capitalize())
    elif checking or not scene.report:
        verdict = "" if scene.trouble else style.paint(tr("Checking..."), "note")
    else:
        verdict = verdicts.meter(style, scene.report)
    return [
        _spread(style, style.paint(play.lesson.title, "title"), standing),
        _spread(style, verdict, style.paint(lessons.worth(play), "dim")),
        rule(style),
    ]


def main_page(style: Style, scene: Scene, height: int) -> Lines:
    play, report = scene.play, scene.report
    earned = verdicts.earnings(style, play, scene.reward)[1:] if scene.reward else []
    notes = [line for note in scene.notes for line in style.wrap(note, "note")]
    if not play.kind.allows("edit"):
        return spaced(notes, earned, style.markdown(play.lesson.prose.brief))
    if report and report.passed:
        fixed = verdicts.fixed_bugs(style, play, report)
        debrief = aids.debrief(style, play)[1:]
        return spaced(
            notes, fixed, earned, _next(style, play), verdicts.details(style, report), debrief
        )

    state = [*lessons.files_to_edit(style, play), *lessons.forbidden(style, play)]
    if not scene.has_saved:
        state.append(style.paint(tr("Open it in your editor: each save is checked here."), "dim"))
    if scene.trouble:
        outcome = [style.wrap(scene.trouble, "bad")]
    elif report:
        open_bugs = [number for number in report.bugs if number not in report.fixed]
        state += verdicts.fixed_bugs(style, play, report)
        outcome = [earned, aids.hints(style, play, open_bugs), verdicts.details(style, report)]
    else:
        failed = [check for check in (scene.running or Run()).checks if not check.ok]
        failed = [c for c in failed if not is_sealed(c.id, play.lesson.sealed_prefix)][:1]
        outcome = [failure_details.failed_check(style, c.name, c) for c in failed]
    story = style.markdown(play.lesson.prose.story)
    whole = spaced(notes, story, state, *outcome)
    # Once the learner is at work, the failure matters more than the story.
    return whole if len(whole) <= height or not scene.has_saved else spaced(notes, state, *outcome)


def main_keys(scene: Scene) -> dict[str, str]:
    leaving = {"n": tr("next"), "l": tr("list"), "q": tr("quit")}
    if scene.play.kind.allows("complete"):
        complete = tr("mark complete, +{xp} XP", xp=scene.play.payout)
        return leaving if scene.play.state.solved else {"c": complete, **leaving}
    reading = {"s": tr("story"), "v": tr("solution"), "e": tr("edit"), "r": tr("reset")}
    if scene.report and scene.report.passed:
        return {"n": tr("next"), **reading, **leaving}
    helping = {"h": tr("hint"), "t": tr("trace"), "d": tr("debug"), "a": tr("all failures")}
    return helping | reading | leaving


def key_lines(style: Style, keys: dict[str, str]) -> Lines:
    lines = [""]
    for key, meaning in keys.items():
        item = f"{style.paint(key, 'accent') if style.fancy else f'[{key}]'} {meaning}"
        if lines[-1] and _length(lines[-1]) + _length(item) + 2 > style.width:
            lines.append("")
        lines[-1] = f"{lines[-1]}  {item}" if lines[-1] else item
    return lines


def rule(style: Style, label: str = "") -> str:
    dash = click.unstyle(style.symbol("rule"))
    label = f" {label} {dash * 2}" if label else ""
    return style.paint(dash * (style.width - len(label)), "dim") + style.paint(label, "note")


def _next(style: Style, play: Play) -> Lines:
    entry = play.game.next_after(play.lesson.id)
    if entry is None or play.lesson.pattern:
        return [
            *verdicts.up_next(style, play)[1:-1],
            style.paint(tr("Press n for a drill."), "title"),
        ]
    return style.wrap(tr("Press n for the next lesson: {title}", title=entry.title), "title")


def _length(painted: str) -> int:
    from rich.cells import cell_len

    return cell_len(click.unstyle(painted))


def _spread(style: Style, left: str, right: str) -> str:
    gap = style.width - _length(left) - _length(right)
    return left + " " * gap + right if gap > 1 else left
