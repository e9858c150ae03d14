"""Hints and the solution, and their prices."""

from collections.abc import Collection

from grader.cli.style import Lines, Style
from grader.core.bugs.solution_diff import solution_diff
from grader.core.game.prices import HintOffer, payout_after
from grader.core.text.charsets import decode
from grader.core.text.language import tr
from grader.learning.play import Play


def hint(style: Style, play: Play, bug: int, index: int) -> Lines:
    total = len(play.lesson.bug(bug).hints)
    label = tr("Bug {bug}, hint {n} of {total}", bug=bug, n=index + 1, total=total)
    text = play.hint(bug, index).text
    return [style.emoji("💡") + style.paint(label, "note"), *style.wrap(text, indent="   ")]


def passed_over(style: Style, play: Play, offer: HintOffer) -> Lines:
    """Why the hint just bought is not the next in number, if it is not."""
    if not offer.index or (offer.bug, offer.index - 1) in play.opened_hints:
        return []
    text = tr("Hint {n} is for a step that you have done, so it is not sold.", n=offer.index)
    return [style.paint(text, "dim")]


def hints(
    style: Style,
    play: Play,
    bugs: Collection[int],
    newest_first: bool = False,
    most: int | None = None,
) -> Lines:
    """The hints for these bugs that the learner has opened."""
    opened = [each for each in play.opened_hints if each[0] in bugs]
    ordered = opened[::-1] if newest_first else opened
    return [line for bug, index in ordered[:most] for line in hint(style, play, bug, index)]


def hint_price(play: Play, offer: HintOffer) -> str:
    return tr(
        "Hint {n} of {total} for bug {bug} costs {cost} XP; the lesson would then pay {left} XP.",
        n=offer.index + 1,
        total=len(play.lesson.bug(offer.bug).hints),
        bug=offer.bug,
        cost=offer.cost,
        left=payout_after(play.pricing, play.state, offer.cost),
    )


def hint_question(play: Play, offer: HintOffer) -> str:
    return f"{hint_price(play, offer)} {tr('Buy it?')}"


def solution_price(play: Play) -> str:
    return tr(
        "The solution costs {cost} XP; the lesson would then pay {left} XP.",
        cost=play.solution_price,
        left=payout_after(play.pricing, play.state, play.solution_price),
    )


def solution_question(play: Play) -> str:
    return f"{solution_price(play)} {tr('Open it?')}"


def paid(style: Style, play: Play, cost: int) -> str:
    text = tr("That cost {cost} XP; the lesson now pays {left} XP.", cost=cost, left=play.payout)
    return style.paint(text if cost else tr("That was free."), "dim")


def solution(style: Style, play: Play) -> Lines:
    answer, fixed = (
        {name: decode(data).text for name, data in files.items()}
        for files in (play.answer(), play.lesson.solution)
    )
    roles = {"-": "bad", "+": "good", "@": "dim"}
    lines = [style.paint(line, roles.get(line[0], "")) for line in solution_diff(answer, fixed)]
    same = [style.paint(tr("Your code is the same as the solution."), "good")]
    return (lines or same) + debrief(style, play)


def debrief(style: Style, play: Play) -> Lines:
    prose = play.lesson.prose
    return ["", *style.markdown(prose.debrief_under(tr("Debrief")))] if prose.debrief else []
